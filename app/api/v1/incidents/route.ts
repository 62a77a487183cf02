import { apiRoute } from '@/lib/access/api-route';
import { newIncidentAnswer, pageAnswer } from '@/lib/api/answers';
import { incidentFilterSchema, listIncidents } from '@/lib/incidents/list-incidents';
import { openIncident } from '@/lib/incidents/open-incident';
import { newIncidentSchema } from '@/lib/incidents/schemas';

export const GET = apiRoute(
  { summary: 'List incidents', needs: 'read-content', query: incidentFilterSchema, answer: pageAnswer() },
  ({ access, query }) => listIncidents(access, query),
);

export const POST = apiRoute(
  {
    summary: 'Open an incident, or find the open one with a 200',
    needs: 'triage',
    body: newIncidentSchema,
    status: 201,
    answer: newIncidentAnswer,
  },
  async ({ access, body }) => {
    const { created, ...incident } = await openIncident(access, body);
    return Response.json(incident, { status: created ? 201 : 200 });
  },
);
