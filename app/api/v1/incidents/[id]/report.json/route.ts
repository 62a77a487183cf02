import { incidentQuerySchema, incidentRoute } from '@/lib/incidents/incident-route';
import { exportJson } from '@/lib/incidents/report/export';

export const GET = incidentRoute(
  { summary: 'Download the report as JSON', needs: 'read-content', query: incidentQuerySchema },
  (incident, { query }) => exportJson(incident, query.session),
);
