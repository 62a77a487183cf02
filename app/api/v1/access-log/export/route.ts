import { apiRoute } from '@/lib/access/api-route';
import { exportLog, logExportSchema } from '@/lib/access/read-log';

export const GET = apiRoute('administer', ({ access, query }) => exportLog(access, logExportSchema.parse(query)));
