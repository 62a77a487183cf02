import { apiRoute } from '@/lib/access/api-route';
import { listRules } from '@/lib/tuning/list-rules';

export const GET = apiRoute('read-names', async ({ access }) => ({ items: await listRules(access) }));
