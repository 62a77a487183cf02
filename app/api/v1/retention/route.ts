import { apiRoute } from '@/lib/access/api-route';
import { periodsSchema } from '@/lib/retention/periods';
import { savePeriods, viewRetention } from '@/lib/retention/settings';

export const GET = apiRoute({ summary: 'Read the retention periods', needs: 'read-names' }, ({ access }) =>
  viewRetention(access),
);

export const PUT = apiRoute(
  { summary: 'Set the retention periods', needs: 'administer', body: periodsSchema, answer: periodsSchema },
  ({ access, body }) => savePeriods(access, body),
);
