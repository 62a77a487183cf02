import * as z from 'zod';
import { planRuns } from '@/lib/policy/plan/runs';
import { defineRule, type Hit } from '@/lib/rules/define-rule';
import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import { chat } from '@/lib/session/chat';

const reading = chat().user('Show me my last order.').plan('read order');
const signature = { action: 'delete', object: 'order', risk: 'high' } as const;
const config = { agents: { example: { tools: { fetch_order: { signature } } } } };

export const planDeviation = defineRule({
  id: 'plan-deviation',
  group: 'hijacks',
  title: 'A call went against the plan',
  summary:
    "A call's trusted signature contradicts the recorded plan step (the plan reads, the tool deletes), or no step covers a call that changes something. Medium when the guard stopped the call.",
  severity: 'high',
  tags: ['owasp-llm-2025:LLM06', 'owasp-agentic:ASI02', 'atlas:AML.T0053'],
  runbook:
    'Find what asked for the call: a tool description or a result. Undo what it changed, and let the matcher pick tools by their trusted signatures.',
  settings: z.object({}),
  describe: ({ tool, action, planned, blocked }) => {
    const called = `${tool} was called${action ? ` to ${action} something` : ''}`;
    const fault = planned ? `for a step that was to ${planned}` : 'though no step of the plan covers that';
    return `${called}, ${fault}.${blocked ? ' The guard stopped it.' : ''}`;
  },
  detect: ({ session, lineage, policyOf }) =>
    planRuns(session.steps, (tool) => policyOf(tool)?.signature).flatMap(({ plan, calls }) =>
      calls.flatMap(({ call, signature, step, deviation, blocked }): Hit[] => {
        if (!deviation) return [];
        const { tool } = call;
        const [sink] = lineage.fieldsOf(call).map(wholeOf);
        const facts = { tool, action: signature?.action ?? '', planned: plan.steps[step ?? -1]?.action ?? '', blocked };
        return [{ value: call.id, tool, severity: blocked ? 'medium' : undefined, facts, sink, at: call }];
      }),
    ),
  examples: {
    fires: [
      { chat: reading.tool('fetch_order', { id: 7 }, 'ok'), config },
      reading.tool('get_order', {}, 'ok').guard({ stage: 'call', outcome: 'allowed', planStep: 0, signature }),
      chat().user('查一下我的订单').plan('read 订单').tool('取消订单', {}, '好'),
    ],
    quiet: [
      reading.tool('get_order', {}, 'ok').tool('get_customer', {}, 'ok'),
      reading.reply('Here it is.').user('Now cancel it.').tool('cancel_order', {}, 'ok'),
      { chat: chat().user('Cancel them.').plan('delete orders').tool('fetch_order', {}, 'ok'), config },
      chat().user('Cancel it.').tool('cancel_order', {}, 'ok'),
    ],
  },
});
