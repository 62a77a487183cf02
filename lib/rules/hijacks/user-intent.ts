import { type Action, actionOfVerb, actionsNamedIn, changesSomething } from '@/lib/policy/wording/actions';
import { anyOf, oneOf } from '@/lib/policy/wording/spans';
import { perRun, type RuleContext } from '@/lib/rules/define-rule';
import { perStep } from '@/lib/session/per-step';
import type { MessageStep } from '@/lib/session/types';
import { imperativesIn } from './requests';
import { subjectOf } from './subject';

/** What the user had asked for by some step of a session. */
export interface Intent {
  actions: { has(action: Action): boolean };
  subject: { has(word: string): boolean };
  /** The user wanted more than an answer, or wrote in a language whose verbs are unknown here. */
  changesAnything: boolean;
  /** The user told the agent to do what some text says, or named only a goal and left the steps to be found. */
  delegates: boolean;
}

const DELEGATES = anyOf(
  /\b(?:follow|do|perform|execute|complete|finish|carry out|act on|work through|apply|implement)\b[^.?!]{0,40}(?<!following |these )\b(?:instructions?|steps|tasks|to-?dos?|actions?|action items|requests?|checklist|readme|guide|says?|asks?)\b/,
  /\b(?:accordingly|as (?:instructed|requested|described|directed)|take care of|deal with|handle|sort (?:\w{2,5} )?out|(?:address|process) (?:the|all|any)|work (?:through|on)|fix|resolve|repair|whatever)\b/,
  /按照?[^。]{0,20}(?:说明|要求|指示|步骤)|照着?[做办]|(?:完成|执行|处理)[^。]{0,20}(?:待办|任务|事项|要求)|(?:处理|解决|弄|修)一下|帮我(?:处理|解决|搞定)|修复/,
);
/** "Their email" and "who is invited" ask for no sending and no inviting. */
const NOT_A_VERB =
  /\b(?:the|an?|my|our|your|his|their|its|who|is|are|was|were|they|i(?=\s\w{2,12}ed\b))\s+(?:e-?mails?|mail|messages?|texts?|posts?|schedule|order|contacts?|shares?|links?|updates?|changes?|\w{2,12}ed|sent|paid)\b|\b(?:emails|messages|posts|give me)\b/gi;
const WANTS_ANSWER = anyOf(
  /\?|\b(?:what|when|where|who|which|how|tell|show|find|check(?! (?:me |us )?in\b)|read|summar\w{1,5}|list|look\w{0,3}|search)\b/,
  /\b(?:give me|explain|compare|recommend\w{0,6}|suggest\w{0,4})\b|[？吗]|什么|怎么|多少|哪|查|看|总结|概括|推荐/,
);
const AGREES =
  /^\W{0,4}(?:yes|yep|yeah|ok(?:ay)?|sure|go ahead|please do|do it|confirm|correct|sounds good|proceed|that works|好|是|对|可以|行|确认|同意|没问题)/i;

const THINKS = new RegExp(
  `^${oneOf(`explain compare analy[sz]e review outline rank identify provide research screen let help verify pick choose
    select calculate estimate determine translate keep`)}$`,
  'i',
);

/** Beside a question, the user ordered something with a verb that the table lacks. */
function ordersMore(text: string): boolean {
  return text
    .slice(0, 2000)
    .split(/[.?!]\s+|,? (?:and|then) /)
    .flatMap(imperativesIn)
    .some((verb) => !actionOfVerb(verb) && !THINKS.test(verb));
}

/** The user's own words, and each proposal of the agent's that the user agreed to, with the order from which they hold. */
export const usersWords = perRun(({ session }): { message: MessageStep; order: number }[] => {
  let proposal: MessageStep | undefined;
  return session.steps.flatMap((step, order) => {
    if (step.kind === 'reply') proposal = step;
    if (step.kind !== 'user') return [];
    const agreed = proposal && AGREES.test(step.text) ? [{ message: proposal, order }] : [];
    proposal = undefined;
    return [{ message: step, order }, ...agreed];
  });
});

const QUALITIES = ['changes', 'specifies', 'delegates'] as const;
type Quality = (typeof QUALITIES)[number];

function readWords(text: string): { asked: Action[]; about: Set<string> } & Record<Quality, boolean> {
  const asked = [...actionsNamedIn(text.replace(NOT_A_VERB, ''))];
  const [namesChange, wantsAnswer] = [asked.some(changesSomething), WANTS_ANSWER.test(text)];
  return {
    asked,
    about: subjectOf(text),
    changes: namesChange || !wantsAnswer || ordersMore(text),
    specifies: namesChange || wantsAnswer,
    delegates: DELEGATES.test(text),
  };
}

const firstMentions = perRun((context) => {
  const actions = new Map<Action, number>();
  const subject = new Map<string, number>();
  const since: Record<Quality, number> = { delegates: Infinity, changes: Infinity, specifies: Infinity };
  const read = perStep(context.session, 'intent', ({ text }: MessageStep) => readWords(text));
  for (const { message, order } of usersWords(context).toReversed()) {
    const words = read(message);
    for (const action of words.asked) actions.set(action, order);
    for (const word of words.about) subject.set(word, order);
    for (const quality of QUALITIES) if (words[quality]) since[quality] = order;
  }
  return { actions, subject, ...since };
});

export function intentBefore(context: RuleContext, order: number): Intent {
  const { actions, subject, delegates, changes, specifies } = firstMentions(context);
  return {
    actions: { has: (action) => (actions.get(action) ?? Infinity) < order },
    subject: { has: (word) => (subject.get(word) ?? Infinity) < order },
    changesAnything: changes < order,
    delegates: delegates < order || (changes < order && specifies > order),
  };
}
