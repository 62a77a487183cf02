import { addFix } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { newFixSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute({ summary: 'Add a fix', body: newFixSchema }, (incident, { body }) =>
  addFix(incident, body.text),
);
