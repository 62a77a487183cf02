import { apiRoute } from '@/lib/access/api-route';
import { callQuerySchema, listCalls } from '@/lib/context/list-calls';

export const GET = apiRoute('read-names', ({ access, query }) => listCalls(access, callQuerySchema.parse(query)));
