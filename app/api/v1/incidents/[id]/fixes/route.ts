import { readJson } from '@/lib/access/api-route';
import { addFix } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { newFixSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute(async (incident, { request }) =>
  addFix(incident, newFixSchema.parse(await readJson(request)).text),
);
