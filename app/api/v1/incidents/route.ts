import { apiRoute, readJson } from '@/lib/access/api-route';
import { incidentFilterSchema, listIncidents } from '@/lib/incidents/list-incidents';
import { openIncident } from '@/lib/incidents/open-incident';
import { newIncidentSchema } from '@/lib/incidents/schemas';

export const GET = apiRoute('read-content', ({ access, query }) =>
  listIncidents(access, incidentFilterSchema.parse(query)),
);

export const POST = apiRoute('triage', async ({ access, request }) => {
  const { created, ...incident } = await openIncident(access, newIncidentSchema.parse(await readJson(request)));
  return Response.json(incident, { status: created ? 201 : 200 });
});
