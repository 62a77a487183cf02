import { apiRoute } from '@/lib/access/api-route';
import { historyQuerySchema, listVersions } from '@/lib/tuning/history';

export const GET = apiRoute('read-names', ({ access, query }) => listVersions(access, historyQuerySchema.parse(query)));
