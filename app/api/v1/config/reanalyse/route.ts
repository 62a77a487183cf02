import { apiRoute } from '@/lib/access/api-route';
import { reanalyse } from '@/lib/tuning/reanalyse';
import { sessionRangeSchema } from '@/lib/tuning/session-range';

export const POST = apiRoute(
  { summary: 'Analyse stored sessions again', needs: 'tune', body: sessionRangeSchema },
  ({ access, body }) => reanalyse(access, body),
);
