import { readJson } from '@/lib/access/api-route';
import { changeRoute } from '@/lib/incidents/incident-route';
import { applyPolicy, trialSchema } from '@/lib/incidents/what-if/what-if';

export const PUT = changeRoute(async (incident, { request }) =>
  applyPolicy(incident, trialSchema.parse(await readJson(request))),
);
