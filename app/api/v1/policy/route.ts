import { apiRoute } from '@/lib/access/api-route';
import { agentPolicySchema, INSTANCE_HEADER, MODE_HEADER } from '@/lib/policy/agent-policy';
import { fetchPolicy, policyRequestSchema } from '@/lib/tools/guards';

export const GET = apiRoute(
  {
    summary: "Fetch an agent's policy, as its guard does",
    needs: 'read-policy',
    query: policyRequestSchema.pick({ agent: true }),
    answer: agentPolicySchema,
  },
  async ({ access, query, request: { headers } }) => {
    const asked = { agent: query.agent, instance: headers.get(INSTANCE_HEADER), mode: headers.get(MODE_HEADER) };
    const { policy, etag } = await fetchPolicy(access, policyRequestSchema.parse(asked));
    // A proxy that compresses makes the tag weak, so it is looked for and not compared.
    return headers.get('if-none-match')?.includes(etag)
      ? new Response(null, { status: 304, headers: { etag } })
      : Response.json(policy, { headers: { etag } });
  },
);
