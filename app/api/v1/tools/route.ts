import { apiRoute } from '@/lib/access/api-route';
import { listTools, toolFilterSchema } from '@/lib/tools/list-tools';
import { forgetTool } from '@/lib/tools/review';
import { toolRefSchema } from '@/lib/tools/types';

export const GET = apiRoute('read-names', ({ access, query }) => listTools(access, toolFilterSchema.parse(query)));

export const DELETE = apiRoute('administer', ({ access, query }) => forgetTool(access, toolRefSchema.parse(query)));
