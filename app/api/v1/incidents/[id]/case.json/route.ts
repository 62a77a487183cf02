import { exportCase } from '@/lib/incidents/cases/export-case';
import { incidentRoute } from '@/lib/incidents/incident-route';

export const GET = incidentRoute('triage', (incident, { query }) => exportCase(incident, query.session));
