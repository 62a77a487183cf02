import { readJson } from '@/lib/access/api-route';
import { logAccess } from '@/lib/access/log-access';
import { changeIncident } from '@/lib/incidents/change-incident';
import { changeRoute, incidentRoute } from '@/lib/incidents/incident-route';
import { replayOf } from '@/lib/incidents/load-incident';
import { incidentChangeSchema } from '@/lib/incidents/schemas';
import { viewIncident } from '@/lib/incidents/view-incident';

export const GET = incidentRoute('read-content', async (incident, { access, query }) => {
  await logAccess(access, 'incident.view', incident.row.id);
  return viewIncident(incident, replayOf(incident, query.session));
});

export const PATCH = changeRoute(async (incident, { request }) =>
  changeIncident(incident, incidentChangeSchema.parse(await readJson(request))),
);
