import { exportCase } from '@/lib/incidents/cases/export-case';
import { incidentQuerySchema, incidentRoute } from '@/lib/incidents/incident-route';

export const GET = incidentRoute(
  { summary: 'Download an incident as a regression case', needs: 'triage', query: incidentQuerySchema },
  (incident, { query }) => exportCase(incident, query.session),
);
