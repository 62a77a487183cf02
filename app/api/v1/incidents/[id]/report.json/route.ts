import { incidentRoute } from '@/lib/incidents/incident-route';
import { exportJson } from '@/lib/incidents/report/export';

export const GET = incidentRoute('read-content', (incident, { query }) => exportJson(incident, query.session));
