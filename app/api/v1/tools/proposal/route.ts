import { apiRoute } from '@/lib/access/api-route';
import { proposePolicy } from '@/lib/tools/propose-policy';
import { toolRefSchema } from '@/lib/tools/types';

export const GET = apiRoute('read-content', ({ access, query }) => proposePolicy(access, toolRefSchema.parse(query)));
