import { readJson } from '@/lib/access/api-route';
import { incidentRoute } from '@/lib/incidents/incident-route';
import { replayOf } from '@/lib/incidents/load-incident';
import { refOf, suggestPolicy, trialSchema, trialToolSchema, whatIf } from '@/lib/incidents/what-if/what-if';

export const GET = incidentRoute('triage', (incident, { query }) =>
  suggestPolicy(incident, refOf(replayOf(incident, query.session), trialToolSchema.parse(query).tool)),
);

export const POST = incidentRoute('triage', async (incident, { request }) =>
  whatIf(incident, trialSchema.parse(await readJson(request))),
);
