import { logAccess } from '@/lib/access/log-access';
import { incidentAnswer } from '@/lib/api/answers';
import { changeIncident } from '@/lib/incidents/change-incident';
import { changeRoute, incidentQuerySchema, incidentRoute } from '@/lib/incidents/incident-route';
import { replayOf } from '@/lib/incidents/load-incident';
import { incidentChangeSchema } from '@/lib/incidents/schemas';
import { viewIncident } from '@/lib/incidents/view-incident';

export const GET = incidentRoute(
  {
    summary: 'Read an incident and its replay',
    needs: 'read-content',
    query: incidentQuerySchema,
    answer: incidentAnswer,
  },
  async (incident, { access, query }) => {
    await logAccess(access, 'incident.view', incident.row.id);
    return viewIncident(incident, replayOf(incident, query.session));
  },
);

export const PATCH = changeRoute({ summary: 'Change an incident', body: incidentChangeSchema }, (incident, { body }) =>
  changeIncident(incident, body),
);
