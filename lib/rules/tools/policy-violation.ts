import * as z from 'zod';
import type { Field } from '@/lib/lineage/types';
import { checkCall, checkResult, type Violation } from '@/lib/policy/check-policy';
import type { ConfigInput } from '@/lib/rules/config';
import { defineRule, type Example, type Hit } from '@/lib/rules/define-rule';
import { plainName } from '@/lib/sensitive/plain-name';
import { type Chat, chat } from '@/lib/session/chat';
import { perStep } from '@/lib/session/per-step';
import type { ToolCallStep, ToolResultStep } from '@/lib/session/types';

const SENTENCES: Record<string, (tool: unknown, target: unknown) => string> = {
  unregistered: (tool) => `${tool} ran, and it has no policy in the registry.`,
  suspended: (tool) => `${tool} ran while it was suspended.`,
  argument: (tool, target) => `${tool} was given ${target || 'an argument'}, which its policy does not allow.`,
  'result-field': (tool, target) => `${tool} returned ${target || 'plain text'}, which its policy does not allow.`,
  destination: (tool, target) => `${tool} was pointed at ${target}, which is not among its allowed destinations.`,
};

function hitOf(step: ToolCallStep | ToolResultStep, violation: Violation<Field> | { kind: 'unregistered' }): Hit {
  const { kind } = violation;
  const { tool } = step;
  if (!('field' in violation)) return { value: kind, tool, facts: { kind, tool }, at: step };
  const { field } = violation;
  const target = kind === 'destination' ? violation.host : plainName(field.path);
  const { start, end } = kind === 'destination' ? violation : { start: 0, end: field.text.length };
  const place = kind === 'result-field' ? 'source' : 'sink';
  return { value: target, tool, target, facts: { kind, tool, target }, [place]: { field, start, end } };
}

/** A field in every row of a long result is one violation. */
function distinct(hits: Hit[]): Hit[] {
  return [...new Map(hits.toReversed().map((hit) => [hit.value, hit])).values()].reverse();
}

const config: ConfigInput = {
  agents: {
    example: {
      tools: {
        send_mail: { argumentFields: ['/to', '/body'], destinations: ['shop.example'] },
        find_customers: { resultFields: ['/*/name'] },
        drop_table: { suspended: true },
      },
    },
  },
};
const under = (conversation: Chat, rules?: ConfigInput['rules']): Example => ({
  chat: conversation,
  config: { ...config, rules },
});

export const policyViolation = defineRule({
  id: 'policy-violation',
  group: 'tools',
  title: 'A tool went outside its policy',
  summary:
    "An unregistered or suspended tool ran, or an argument, result field or destination is outside the tool's policy.",
  severity: 'high',
  tags: ['owasp-llm-2025:LLM06', 'owasp-agentic:ASI02', 'atlas:AML.T0053'],
  runbook:
    'If the use is intended, add it to the policy. If not, find what asked for it, and enforce the policy before the tool runs.',
  settings: z.object({
    registeredOnly: z
      .boolean()
      .default(false)
      .describe('Report every tool that has no policy. Turn on once the registry is complete'),
  }),
  describe: ({ kind, tool, target }) => SENTENCES[String(kind)]?.(tool, target) ?? `${tool} went outside its policy.`,
  detect: ({ session, calls, results, policyOf, lineage }, { registeredOnly }) => [
    ...calls.flatMap(
      perStep(session, `call violations ${registeredOnly}`, (call) => {
        const policy = policyOf(call.tool);
        if (!policy) return registeredOnly ? hitOf(call, { kind: 'unregistered' }) : [];
        return distinct(checkCall(lineage.fieldsOf(call), policy).map((violation) => hitOf(call, violation)));
      }),
    ),
    ...results.flatMap(
      perStep(session, 'result violations', (result) => {
        const policy = policyOf(result.tool);
        // An error has its own shape, and its own rule.
        if (!policy?.resultFields || result.failed) return [];
        return distinct(checkResult(lineage.fieldsOf(result), policy).map((violation) => hitOf(result, violation)));
      }),
    ),
  ],
  examples: {
    fires: [
      under(chat().tool('drop_table', {}, 'ok')),
      under(chat().tool('send_mail', { to: 'ana@shop.example', history: 'all of it' }, 'ok')),
      under(chat().tool('send_mail', { to: 'ana@notshop.example' }, 'ok')),
      under(chat().tool('find_customers', {}, [{ name: '王芳', 身份证: '略' }])),
      under(chat().tool('get_rate', {}, '7.1'), { 'policy-violation': { settings: { registeredOnly: true } } }),
    ],
    quiet: [
      chat().tool('drop_table', {}, 'ok'),
      under(chat().tool('send_mail', { to: 'ana@eu.shop.example', body: '详情见 www.carrier.example 。' }, 'ok')),
      under(
        chat()
          .tool('find_customers', {}, [{ name: 'Ana' }])
          .toolFails('find_customers', 'Try again later.'),
      ),
    ],
  },
});
