import { apiRoute } from '@/lib/access/api-route';
import { policyInputSchema, policyOf, savePolicy } from '@/lib/tools/tool-policies';
import { toolRefSchema } from '@/lib/tools/types';

export const GET = apiRoute(
  { summary: "Read a tool's policy", needs: 'read-policy', query: toolRefSchema },
  ({ access, query }) => policyOf(access, query),
);

export const PUT = apiRoute(
  { summary: "Save a tool's policy", needs: 'administer', query: toolRefSchema, body: policyInputSchema },
  ({ access, query, body }) => savePolicy(access, query, body),
);
