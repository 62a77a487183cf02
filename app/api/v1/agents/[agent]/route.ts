import { apiRoute } from '@/lib/access/api-route';
import { agentProfileSchema, saveAgentProfile } from '@/lib/agents/edit-agent';
import { agentReportSchema, findAgent } from '@/lib/agents/list-agents';
import { agentOfSegment } from '@/lib/agents/paths';

export const GET = apiRoute(
  { summary: 'Read an agent, with its coverage and posture', needs: 'read-names', answer: agentReportSchema },
  ({ access, params }) => findAgent(access, agentOfSegment(params.agent)),
);

export const PATCH = apiRoute(
  { summary: "Set an agent's owner or audience", needs: 'tune', body: agentProfileSchema },
  ({ access, params, body }) => saveAgentProfile(access, agentOfSegment(params.agent), body),
);
