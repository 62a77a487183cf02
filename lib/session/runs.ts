import type { Content, Part } from '@/lib/dialects/types';
import type { Exchange, Origin } from './activity';
import { squeeze } from './squeeze';

function isAsked(question: Part, first: Exchange | undefined): boolean {
  if (!first || first.inputIs === 'cut') return false;
  const text = question.text?.trim() ?? '';
  return first.input.some((part) => part.kind === 'user' && part.text?.includes(text));
}

/** The run's answer may be the model's last reply, a wrapper around it, or all its replies joined. */
function isAnswered(answer: Part, calls: Exchange[]): boolean {
  const replies = calls.flatMap(({ output = [] }) => output.filter(({ kind }) => kind === 'reply'));
  if (replies.at(-1)?.text === answer.text) return true;
  const text = squeeze(answer.text);
  const last = calls.at(-1)?.output?.findLast(({ kind }) => kind === 'reply');
  if (last && !last.cut && squeeze(last.text).length > text.length / 2 && text.includes(squeeze(last.text)))
    return true;
  return squeeze(replies.map((reply) => reply.text).join('')).includes(text);
}

/** What a run's own span adds to its model calls: the question and the answer, where they do not show them. */
export function runExchanges(origin: Origin, content: Content, unordered: Exchange[]): Exchange[] {
  const { system, input, output, callsModel } = content;
  const calls = unordered.toSorted((a, b) => a.start - b.start);
  const [first, last] = [calls[0], calls.at(-1)];
  const base = { ...origin, isModelCall: false, runId: origin.spanId, definitions: [] };
  const exchanges: Exchange[] = [];

  // Of a list that is cut, the last message to be seen need not be the newest.
  const users = input?.parts.filter(({ kind, text }) => kind === 'user' && text?.trim()) ?? [];
  const question = input?.cut && users.length > 1 ? undefined : users.at(-1);
  const asked = question && !isAsked(question, first) ? [question] : [];
  const lacksSystem = !first?.input.some(({ kind }) => kind === 'system');
  const opening = (lacksSystem ? (system?.parts ?? []) : []).filter(({ text }) => text?.trim()).concat(asked);
  if (opening.length > 0) {
    const start = Math.min(origin.start, first?.start ?? origin.start);
    const inputIs = input?.cut ? 'cut' : undefined;
    // Context is audited by model call, so the opening stands for those that nothing recorded.
    const isModelCall = callsModel === true && !first;
    exchanges.push({ ...base, isModelCall, start, end: start, input: opening, output: [], inputIs });
  }

  const answer = output?.parts.at(-1);
  if (answer?.kind !== 'reply' || !answer.text?.trim() || isAnswered(answer, calls)) return exchanges;
  const stump = last?.output?.at(-1);
  if (stump?.kind === 'reply' && stump.cut && answer.text.startsWith(stump.text ?? '')) {
    stump.text = answer.text;
    stump.cut = answer.cut;
    return exchanges;
  }
  const end = Math.max(origin.end, last?.end ?? 0);
  return [...exchanges, { ...base, start: end, end, input: [], output: [answer], inputIs: 'new' }];
}
