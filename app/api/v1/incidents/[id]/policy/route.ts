import { changeRoute } from '@/lib/incidents/incident-route';
import { applyPolicy, trialSchema } from '@/lib/incidents/what-if/what-if';

export const PUT = changeRoute({ summary: 'Apply a tool policy as a fix', body: trialSchema }, (incident, { body }) =>
  applyPolicy(incident, body),
);
