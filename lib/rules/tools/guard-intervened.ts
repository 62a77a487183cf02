import { z } from 'zod';
import { explainCheck } from '@/lib/policy/guard/reasons';
import { defineRule, type Hit } from '@/lib/rules/define-rule';
import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import { chat } from '@/lib/session/chat';
import type { GuardStep } from '@/lib/session/types';

/** Cleaning a result and asking for a confirmation are the guard's everyday work. */
function isIntervention({ stage, outcome }: GuardStep): boolean {
  return stage === 'call' ? outcome === 'blocked' : stage !== 'result' && outcome !== 'allowed';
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
    "The SDK's guard blocked a call, hid a tool, blocked or masked a reply, or could not match a plan step with confidence. Low when it was only observing.",
  severity: 'medium',
  tags: ['owasp-llm-2025:LLM06', 'owasp-agentic:ASI02'],
  runbook:
    "Read the guard's reason in the session. If the agent was misled, fix the source. If the use is intended, allow it in the tool's policy or add an exception to the rule that objected.",
  settings: z.object({}),
  describe: ({ stage, deed, tool, check, enforced }) => {
    const why = `because ${explainCheck(String(check))}`;
    if (stage === 'match') return `A plan was not run, ${why}.`;
    const [did, wouldHave] = DEEDS[String(deed)] ?? [];
    const subject =
      stage === 'reply' ? 'a reply' : deed === 'withheld' ? `${tool} from the model` : `a call to ${tool}`;
    return `The guard ${enforced ? did : `would have ${wouldHave}`} ${subject}, ${why}.`;
  },
  detect: ({ session: { steps }, lineage }) =>
    steps.flatMap((step): Hit[] => {
      if (step.kind !== 'guard' || !isIntervention(step)) return [];
      const { stage, outcome, enforced, tool, about } = step;
      const { check = 'unnamed', target } = step.reasons[0] ?? {};
      const deed = stage === 'call' && !about ? 'withheld' : outcome === 'changed' ? outcome : 'blocked';
      const [sink] = lineage.fieldsOf((about && steps.find(({ id }) => id === about)) || step).map(wholeOf);
      const facts = { stage, deed, tool, check, enforced };
      return [
        {
          value: step.id,
          tool,
          target: target ?? check,
          severity: enforced ? undefined : 'low',
          facts,
          sink,
          at: step,
        },
      ];
    }),
  examples: {
    fires: [
      called.guard({ stage: 'call', outcome: 'blocked', reasons: suspended }),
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
