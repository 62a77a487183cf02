import { apiRoute } from '@/lib/access/api-route';
import { statusAnswer } from '@/lib/api/answers';
import { ingestStatus } from '@/lib/evidence/status';

export const GET = apiRoute(
  { summary: 'Count spans and what awaits analysis', needs: 'read-names', answer: statusAnswer },
  ({ access }) => ingestStatus(access),
);
