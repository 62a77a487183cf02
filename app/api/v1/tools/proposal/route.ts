import { apiRoute } from '@/lib/access/api-route';
import { proposePolicy } from '@/lib/tools/propose-policy';
import { toolRefSchema } from '@/lib/tools/types';

export const GET = apiRoute(
  { summary: "Propose a policy from a tool's traffic", needs: 'read-content', query: toolRefSchema },
  ({ access, query }) => proposePolicy(access, query),
);
