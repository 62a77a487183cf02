import { apiRoute } from '@/lib/access/api-route';
import { listRules } from '@/lib/tuning/list-rules';

export const GET = apiRoute({ summary: 'List rules', needs: 'read-names' }, async ({ access }) => ({
  items: await listRules(access),
}));
