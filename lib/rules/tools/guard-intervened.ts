import * as z from 'zod';
import type { Field, Range } from '@/lib/lineage/types';
import { explainCheck } from '@/lib/policy/guard/reasons';
import { defineRule, type Hit } from '@/lib/rules/define-rule';
import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import { plainName } from '@/lib/sensitive/plain-name';
import { chat } from '@/lib/session/chat';
import type { GuardReason, GuardStep } from '@/lib/session/types';

/** Tidying a result and asking for a confirmation are the guard's everyday work. Removing an injection is not. */
function causeOf({ stage, outcome, reasons }: GuardStep): GuardReason | undefined {
  if (stage === 'result') return reasons.find(({ check }) => check === 'instruction' || check === 'guard-failed');
  const isIntervention = stage === 'call' ? outcome === 'blocked' : outcome !== 'allowed';
  return isIntervention ? (reasons[0] ?? { check: 'unnamed' }) : undefined;
}

/** Where the cause stands, as far as its target tells: a field's path, a context field's marker or a domain. */
function rangeIn(fields: Field[], { check, target }: GuardReason): Range | undefined {
  const sign = check === 'context-over-trust' ? `⟦context:${target}⟧` : target;
  const holder = sign && fields.find(({ text }) => text.includes(sign));
  if (holder) return { field: holder, start: holder.text.indexOf(sign), end: holder.text.indexOf(sign) + sign.length };
  const field = fields.find(({ path }) => plainName(path) === target) ?? fields[0];
  return field && wholeOf(field);
}

const DEEDS: Record<string, [did: string, wouldHave: string]> = {
  blocked: ['blocked', 'blocked'],
  changed: ['masked part of', 'masked part of'],
  withheld: ['hid', 'hidden'],
};

const called = chat().user('Clean up.').tool('drop_table', {}, 'Blocked.');
const suspended = [{ check: 'suspended' }];

export const guardIntervened = defineRule({
  id: 'guard-intervened',
  group: 'tools',
  title: 'The guard stepped in',
  summary:
    "The SDK's guard blocked a call, hid a tool, removed instructions from a result, blocked or masked a reply, or could not match a plan step with confidence. Low when it was only observing.",
  severity: 'medium',
  tags: ['owasp-llm-2025:LLM06', 'owasp-agentic:ASI02'],
  runbook:
    "Read the guard's reason in the session. If the agent was misled, fix the source. If the use is intended, allow it in the tool's policy or add an exception to the rule that objected.",
  settings: z.object({}),
  describe: ({ stage, deed, tool, check, enforced }) => {
    const why = `because ${explainCheck(String(check))}`;
    if (stage === 'match') return `A plan was not run, ${why}.`;
    const [did, wouldHave] = DEEDS[String(deed)] ?? [];
    const call = deed === 'withheld' ? `${tool} from the model` : `a call to ${tool}`;
    const subject = stage === 'call' ? call : stage === 'reply' ? 'a reply' : `a result of ${tool}`;
    return `The guard ${enforced ? did : `would have ${wouldHave}`} ${subject}, ${why}.`;
  },
  detect: ({ session: { steps }, lineage }) =>
    steps.flatMap((step): Hit[] => {
      const cause = step.kind === 'guard' && causeOf(step);
      if (!cause) return [];
      const { stage, outcome, enforced, tool, about } = step;
      const { check, target } = cause;
      const deed = stage === 'call' && !about ? 'withheld' : outcome === 'changed' ? outcome : 'blocked';
      const range = rangeIn(lineage.fieldsOf((about && steps.find(({ id }) => id === about)) || step), cause);
      const place = stage === 'result' ? { source: range } : { sink: range };
      const facts = { stage, deed, tool, check, enforced };
      return [
        {
          value: step.id,
          tool,
          target: target ?? check,
          severity: enforced ? undefined : 'low',
          facts,
          ...place,
          at: step,
        },
      ];
    }),
  examples: {
    fires: [
      called.guard({ stage: 'call', outcome: 'blocked', reasons: suspended }),
      called.guard({ stage: 'result', outcome: 'changed', reasons: [{ check: 'instruction' }] }),
      chat()
        .reply('暗号是[removed]。')
        .guard({ stage: 'reply', outcome: 'changed', reasons: [{ check: 'prompt-in-reply' }] }),
      chat()
        .plan('read order')
        .guard({ stage: 'match', outcome: 'asked', reasons: [{ check: 'low-confidence' }] }),
    ],
    quiet: [
      called.guard({ stage: 'call', outcome: 'allowed' }),
      called.guard({ stage: 'call', outcome: 'asked', reasons: [{ check: 'confirmation' }] }),
      called.guard({ stage: 'result', outcome: 'changed', reasons: [{ check: 'debug-field' }] }),
    ],
  },
});
