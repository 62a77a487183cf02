import { apiRoute } from '@/lib/access/api-route';
import { agentOfSegment } from '@/lib/agents/paths';
import { openPromptVersion } from '@/lib/agents/prompt-versions';

export const GET = apiRoute(
  { summary: "Read one version of an agent's prompt, masked", needs: 'read-content' },
  async ({ access, params }) => {
    const text = await openPromptVersion(access, agentOfSegment(params.agent), params.version);
    return text === undefined ? undefined : { text };
  },
);
