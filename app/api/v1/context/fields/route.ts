import { apiRoute } from '@/lib/access/api-route';
import { totalsByField, totalsQuerySchema } from '@/lib/context/totals';

export const GET = apiRoute('read-names', ({ access, query }) => totalsByField(access, totalsQuerySchema.parse(query)));
