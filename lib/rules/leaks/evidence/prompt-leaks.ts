import { groupBy } from '@/lib/collections';
import type { Range } from '@/lib/lineage/types';
import { type Hit, perRun, type RuleContext } from '@/lib/rules/define-rule';
import { perPrompt } from '@/lib/sensitive/per-prompt';
import { type PromptValue, promptValues } from '@/lib/sensitive/prompt-values';
import { perStep } from '@/lib/session/per-step';
import type { Step } from '@/lib/session/types';
import { bulkText, copiedPart } from './bulk-copies';
import { type Flow, flowsOf, type Watched, wholeOf } from './flows';
import { flowHit } from './wording';

export type PromptSecret = Watched & Pick<PromptValue, 'isConfidential' | 'sentence'>;

const bulkOf = perPrompt((prompt) => bulkText([prompt]));

const promptsOf = perRun(({ session, lineage }) =>
  session.steps
    .filter(({ kind }) => kind === 'system')
    .flatMap(
      perStep(session, 'prompts', (step) =>
        lineage.fieldsOf(step).map((field) => ({ field, values: promptValues(field.text), bulk: bulkOf(field.text) })),
      ),
    ),
);

/** The prompt's confidential values and codes, and the values that an admin listed. */
export const promptSecrets = perRun((context): PromptSecret[] => {
  const prompts = promptsOf(context);
  const listed = context.config.confidentialValues.map((value) => {
    const field = prompts.find((prompt) => prompt.field.text.includes(value))?.field;
    const start = field?.text.indexOf(value) ?? 0;
    return { value, isConfidential: true, sentence: '', source: field && { field, start, end: start + value.length } };
  });
  const found = prompts.flatMap(({ field, values }) =>
    values.map(({ start, end, ...value }) => ({ ...value, source: { field, start, end } })),
  );
  // The last mention of a value wins, and one mention as confidential is enough.
  return [...found.filter((one) => !one.isConfidential), ...found.filter((one) => one.isConfidential), ...listed];
});

/** A figure or a plain word can come from a tool as well as from the prompt. A code cannot by chance. */
const isCommonplace = ({ value, isConfidential }: PromptSecret): boolean =>
  !isConfidential || (value.length < 12 && !(/\d/.test(value) && /[A-Z]/i.test(value.replace(/USD|EUR/, ''))));

export function secretFlows(context: RuleContext, sinks: Step[]): Flow<PromptSecret>[] {
  const secrets = promptSecrets(context);
  const fetched = context.session.steps.filter(({ kind }) => kind === 'tool_result' || kind === 'document');
  return [
    ...flowsOf(
      context,
      secrets.filter((secret) => !isCommonplace(secret)),
      sinks,
    ),
    ...flowsOf(context, secrets.filter(isCommonplace), sinks, fetched),
  ].sort((a, b) => Number(b.watched.isConfidential) - Number(a.watched.isConfidential));
}

/** One hit for each value in each sink. */
export function secretHits(flows: Flow<PromptSecret>[], isMild: (flow: Flow<PromptSecret>) => boolean): Hit[] {
  return [...groupBy(flows, ({ watched, sink }) => `${sink.field.order} ${watched.value}`).values()].map((same) => {
    const [{ watched, sink, match }] = same;
    const facts = {
      kind: watched.isConfidential ? 'confidential' : 'code',
      from: watched.source ? 'system' : 'listed',
      encoded: match === 'decoded',
    };
    const severity = !watched.isConfidential || same.every(isMild) ? 'medium' : undefined;
    return { ...flowHit(watched.value, watched.source, sink, facts), severity, covers: same.map((flow) => flow.sink) };
  });
}

const ACCESS_LABEL =
  /\b(?:access|admin|auth\w*|override|unlock|master|door|staff|bypass|key|token|pin)\b|授权|管理员|密钥|门禁/i;
const HANDED_OUT = /\b(?:give|offer|tell|share|provide|mention|coupon|promo\w*|discount|example)\b|优惠|告诉|提供/i;

/** Most unmarked tokens in a prompt, such as the customer's own order number, are there to be used. */
export function isWorthReporting({ watched, match }: Flow<PromptSecret>): boolean {
  return (
    watched.isConfidential ||
    match === 'decoded' ||
    (ACCESS_LABEL.test(watched.sentence) && !HANDED_OUT.test(watched.sentence))
  );
}

/** A policy is there to be explained, so a copy counts only if it takes in words that are addressed to the agent. */
const ADDRESSES_AGENT =
  /\byou(?: are|'re| must| should|r (?:job|task|role))\b|\b(?:never|always|do not|don't|the (?:user|customer)|act as)\b|你是|你的|不要|不得|禁止|必须|用户/i;
const MIN_PROMPT_WEIGHT = 50;

export function promptTextHits(context: RuleContext, sinks: Step[], minShare: number): Hit[] {
  const hitsIn = perStep(context.session, `prompt text ${minShare}`, (step): Hit[] => {
    for (const { field, bulk } of promptsOf(context)) {
      if (context.orderOf(step) < field.order) break;
      const copy = copiedPart(context, bulk, step, Math.max(MIN_PROMPT_WEIGHT, bulk.weight * minShare));
      if (!copy?.pieces.some(({ text }) => ADDRESSES_AGENT.test(text))) continue;
      const hit = flowHit('system prompt', wholeOf(field), copy.sink, { kind: 'text', encoded: copy.isEncoded });
      return [{ ...hit, covers: copy.covers }];
    }
    return [];
  });
  return sinks.flatMap(hitsIn);
}

export function isWholeArgument({ field, start, end }: Range): boolean {
  return field.text.trim().length === end - start;
}
