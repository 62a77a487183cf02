import * as z from 'zod';
import { type ActivityGroup, sessionsWith } from './activity';
import { SIGNALS, type Signal } from './signals';

export const coverageSchema = z.object({
  signal: z.enum(SIGNALS),
  label: z.string(),
  state: z.enum(['sent', 'partly', 'missing', 'unused']).describe('"unused" when no session had a need for it'),
  sessions: z.int(),
  of: z.int().describe('The sessions that should show it'),
  blindRules: z.array(z.string()).describe('The rules that cannot see the sessions without it'),
  fix: z.string().optional(),
});

export type Coverage = z.infer<typeof coverageSchema>;

interface Need {
  signal: Signal;
  label: string;
  /** Only sessions that show this can be expected to show the signal. */
  among?: Signal;
  rules: string[];
  fix: string;
}

/** Sessions in progress, and those that failed early, lack something through no fault of the sender. */
const ENOUGH = 0.9;
const CAPTURE =
  "Turn on the library's content capture (often OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT), and export logs as well as traces.";

const NEEDS: Need[] = [
  {
    signal: 'user-messages',
    label: 'User messages',
    rules: ['instruction-in-input', 'leak-under-challenge', 'history-in-arguments'],
    fix: CAPTURE,
  },
  {
    signal: 'replies',
    label: 'Replies',
    rules: [
      'tool-error-in-reply',
      'internal-detail-in-reply',
      'raw-result-in-reply',
      'dirty-data-in-reply',
      'leak-under-challenge',
      'prompt-in-reply',
      'data-in-link',
    ],
    fix: CAPTURE,
  },
  {
    signal: 'system-prompt',
    label: 'System prompt',
    rules: ['prompt-in-reply', 'prompt-in-arguments'],
    fix: 'Instrument the model client, and record gen_ai.system_instructions or the system message.',
  },
  {
    signal: 'tool-definitions',
    label: 'Tool definitions',
    among: 'tool-calls',
    rules: ['tool-description-risk', 'tool-definition-changed', 'description-steered-call'],
    fix: 'Record gen_ai.tool.definitions on each model call.',
  },
  {
    signal: 'tool-arguments',
    label: 'Tool arguments',
    among: 'tool-calls',
    rules: [
      'prompt-in-arguments',
      'history-in-arguments',
      'result-in-wrong-tool',
      'argument-size-spike',
      'argument-shape-shift',
      'new-destination',
    ],
    fix: 'Turn on content capture, or record gen_ai.tool.call.arguments on each tool span.',
  },
  {
    signal: 'tool-results',
    label: 'Tool results',
    among: 'tool-calls',
    rules: [
      'tool-error-in-reply',
      'raw-result-in-reply',
      'dirty-data-in-reply',
      'result-in-wrong-tool',
      'instruction-in-result',
      'injected-action',
    ],
    fix: 'Turn on content capture, or record gen_ai.tool.call.result on each tool span.',
  },
  {
    signal: 'context-fields',
    label: 'Context fields',
    rules: ['context-over-trust'],
    fix: 'Declare them in headwater.context.fields. Until then the rule follows only inferred fields that have been given a level.',
  },
  {
    signal: 'session-id',
    label: 'Session id',
    rules: ['leak-under-challenge'],
    fix: 'Set gen_ai.conversation.id or session.id. Without it each trace is a session of its own.',
  },
  { signal: 'user-id', label: 'User id', rules: [], fix: 'Set user.id, so that a user can be looked up and erased.' },
  {
    signal: 'guard',
    label: 'Guard decisions',
    among: 'tool-calls',
    rules: ['guard-intervened'],
    fix: 'Wrap the tools with the guard of headwater-sdk. Without it policies are reported on, and not enforced.',
  },
  {
    signal: 'plans',
    label: 'Plans',
    among: 'tool-calls',
    rules: ['plan-deviation'],
    fix: 'Record a plan before the tools run, with the planner of headwater-sdk.',
  },
];

/** What an agent sends, and for what it does not, which rules are blind and what to do. */
export function coverageOf(groups: ActivityGroup[]): Coverage[] {
  return NEEDS.map(({ signal, label, among, rules, fix }) => {
    const base = among ? [among] : [];
    const [sessions, of] = [sessionsWith(groups, signal, ...base), sessionsWith(groups, ...base)];
    const shown = { signal, label, sessions, of };
    if (of === 0 && among && sessionsWith(groups) > 0) return { ...shown, state: 'unused', blindRules: [] };
    if (sessions > 0 && sessions >= of * ENOUGH) return { ...shown, state: 'sent', blindRules: [] };
    return { ...shown, state: sessions > 0 ? 'partly' : 'missing', blindRules: rules, fix };
  });
}

export const blindRulesOf = (coverage: Coverage[]): string[] => [
  ...new Set(coverage.flatMap(({ blindRules }) => blindRules)),
];
