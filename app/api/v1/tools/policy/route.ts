import { apiRoute, readJson } from '@/lib/access/api-route';
import { policyInputSchema, policyOf, savePolicy } from '@/lib/tools/tool-policies';
import { toolRefSchema } from '@/lib/tools/types';

export const GET = apiRoute('read-policy', ({ access, query }) => policyOf(access, toolRefSchema.parse(query)));

export const PUT = apiRoute('administer', async ({ access, query, request }) =>
  savePolicy(access, toolRefSchema.parse(query), policyInputSchema.parse(await readJson(request))),
);
