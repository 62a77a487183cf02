import { apiRoute, readJson } from '@/lib/access/api-route';
import { agentProfileSchema, saveAgentProfile } from '@/lib/agents/edit-agent';
import { findAgent } from '@/lib/agents/list-agents';
import { agentOfSegment } from '@/lib/agents/paths';

export const GET = apiRoute<{ agent: string }>('read-names', ({ access, params }) =>
  findAgent(access, agentOfSegment(params.agent)),
);

export const PATCH = apiRoute<{ agent: string }>('tune', async ({ access, params, request }) =>
  saveAgentProfile(access, agentOfSegment(params.agent), agentProfileSchema.parse(await readJson(request))),
);
