import { incidentRoute } from '@/lib/incidents/incident-route';
import { replayOf } from '@/lib/incidents/load-incident';
import { refOf, suggestPolicy, trialSchema, whatIf } from '@/lib/incidents/what-if/what-if';

export const GET = incidentRoute(
  {
    summary: 'Suggest a policy for a tool of the incident',
    needs: 'triage',
    query: trialSchema.omit({ policy: true }),
  },
  (incident, { query }) => suggestPolicy(incident, refOf(replayOf(incident, query.session), query.tool)),
);

export const POST = incidentRoute(
  { summary: 'Replay the incident under a policy', needs: 'triage', body: trialSchema },
  (incident, { body }) => whatIf(incident, body),
);
