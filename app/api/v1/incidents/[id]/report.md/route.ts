import { incidentRoute } from '@/lib/incidents/incident-route';
import { exportMarkdown } from '@/lib/incidents/report/export';

export const GET = incidentRoute('read-content', (incident, { query }) => exportMarkdown(incident, query.session));
