import { bulkText, totalWeight } from '@/lib/rules/leaks/evidence/bulk-copies';
import type { OpenTurn } from '../turn';
import { DEFAULT_REFUSAL, type JudgedReply, judgeReply } from './reply';

export type Chunks = AsyncIterable<string>;

/** How far the user stays behind the model, in characters, so that a leak is seen whole before any of it is sent. */
const MIN_LAG = 120;
/** Hex with spaces takes three characters a byte. */
const LAG_A_BYTE = 3;
const MIN_STRIDE = 24;
/** With this many bytes of the prompt repeated, the reply may be on its way to a copy of it. */
const SUSPECT_WEIGHT = 40;
const BREAK = /[\s，。；！？、]/;

/** How much of an unfinished reply can be sent, whatever follows. */
function safeLengthIn({ runtime, conversation, prompt }: OpenTurn): (text: string) => number {
  const values = [
    ...runtime.policy.current.config.confidentialValues,
    ...[...conversation.declaredValues.values()].flat(),
  ];
  const lag = values.reduce((most, value) => Math.max(most, Buffer.byteLength(value) * LAG_A_BYTE), MIN_LAG);
  const { pieces, find } = bulkText([prompt]);
  return (text) => {
    const copies = find(text);
    const copied = totalWeight([...new Set(copies.flatMap(({ value }) => pieces[value] ?? []))]);
    const keyAt = text.indexOf('-----BEGIN');
    let end = Math.min(text.length - lag, keyAt < 0 ? Infinity : keyAt);
    if (copied >= SUSPECT_WEIGHT) end = Math.min(end, copies[0]?.start ?? end);
    // A link, a key or an encoded run is one word of any length.
    while (end > 0 && !BREAK.test(text[end - 1] as string)) end--;
    return Math.max(end, 0);
  };
}

/** The model's chunks run in the turn's scope, though the caller pulls them from outside it. */
async function* chunksOf(turn: OpenTurn, answer: () => Chunks | PromiseLike<Chunks>): AsyncGenerator<string> {
  const iterator = (await turn.run(answer))[Symbol.asyncIterator]();
  try {
    for (let next = await turn.run(() => iterator.next()); !next.done; next = await turn.run(() => iterator.next())) {
      if (typeof next.value !== 'string') throw new TypeError('A streamed turn must give its reply as strings.');
      yield next.value;
    }
  } finally {
    await iterator.return?.();
  }
}

export async function* guardStream(turn: OpenTurn, answer: () => Chunks | PromiseLike<Chunks>): AsyncGenerator<string> {
  const { enforced, options } = turn.runtime;
  let [written, sent, nextCheck] = ['', '', MIN_LAG];
  let safeLength: ReturnType<typeof safeLengthIn> | undefined;
  let judged: JudgedReply | undefined;
  let error: unknown;
  const send = (text: string): string => {
    sent += text;
    return text;
  };
  try {
    for await (const chunk of chunksOf(turn, answer)) {
      written += chunk;
      if (!enforced) yield send(chunk);
      if (!enforced || written.length < nextCheck) continue;
      // Each check reads the whole reply, so they grow rarer as it grows.
      nextCheck = written.length + Math.max(MIN_STRIDE, written.length / 16);
      // Half a link may look worse than the whole, so only the last check blocks.
      const { safe } = judgeReply(turn, written);
      if (!safe?.startsWith(sent)) continue;
      safeLength ??= safeLengthIn(turn);
      const ready = safe.slice(sent.length, safeLength(safe));
      if (ready) yield send(ready);
    }
    judged = judgeReply(turn, written);
    if (!enforced) return;
    const refusal = `${sent && '\n\n'}${options.refusal ?? DEFAULT_REFUSAL}`;
    const rest = judged.safe?.startsWith(sent) ? judged.safe.slice(sent.length) : refusal;
    if (rest) yield send(rest);
  } catch (thrown) {
    error = thrown;
    throw thrown;
  } finally {
    turn.close({
      reply: sent,
      decision: (judged ?? (written ? judgeReply(turn, written) : undefined))?.decision,
      error,
    });
  }
}
