import { incidentQuerySchema, incidentRoute } from '@/lib/incidents/incident-route';
import { exportMarkdown } from '@/lib/incidents/report/export';

export const GET = incidentRoute(
  {
    summary: 'Download the report as Markdown',
    needs: 'read-content',
    query: incidentQuerySchema,
    produces: ['text/markdown'],
  },
  (incident, { query }) => exportMarkdown(incident, query.session),
);
