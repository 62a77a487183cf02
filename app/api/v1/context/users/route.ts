import { apiRoute } from '@/lib/access/api-route';
import { totalsByUser, totalsQuerySchema } from '@/lib/context/totals';

export const GET = apiRoute('read-names', ({ access, query }) => totalsByUser(access, totalsQuerySchema.parse(query)));
