import { apiRoute } from '@/lib/access/api-route';
import { ingestStatus } from '@/lib/evidence/status';

export const GET = apiRoute('read-names', ({ access }) => ingestStatus(access));
