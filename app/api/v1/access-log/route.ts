import { apiRoute } from '@/lib/access/api-route';
import { logQuerySchema, readLog } from '@/lib/access/read-log';

export const GET = apiRoute('administer', ({ access, query }) => readLog(access, logQuerySchema.parse(query)));
