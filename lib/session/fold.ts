import { compareText, firstIndex, remember } from '@/lib/collections';
import type { Exchange, Origin, Supply } from './activity';
import { withDecisions } from './decisions';
import { joinExecutions } from './executions';
import type { Extract } from './extract';
import { gapsOf } from './gaps';
import { unpack } from './packing';
import { stepsOf } from './steps';
import { Thread } from './thread';
import { type Entry, emptySlot, type Slot } from './timeline';
import type { Session } from './types';

const byStart = (a: Origin, b: Origin): number => a.start - b.start;

/** Within one millisecond: a run's question, then model calls by the length of their history, then its answer. */
function rank({ isModelCall, inputIs, input, output }: Exchange): number {
  if (!isModelCall && input.length === 0 && output?.length) return Number.MAX_SAFE_INTEGER;
  if (inputIs === 'new') return 0;
  return isModelCall ? input.length : -1;
}

function readExchanges(exchanges: Exchange[]): { slots: Slot[]; calls: Entry[] } {
  const threads = new Map<string | undefined, Thread>();
  const slots = exchanges.map((exchange, index) => {
    const slot = emptySlot(exchange);
    remember(threads, exchange.subAgent, () => new Thread()).advance(slot, exchange, index);
    return slot;
  });
  const calls = [...threads.values()]
    .flatMap((thread) => thread.calls)
    .sort((a, b) => (a.madeIn ?? 0) - (b.madeIn ?? 0));
  return { slots: [...slots, emptySlot()], calls };
}

function placeSupplies(supplies: Supply[], slots: Slot[]): void {
  for (const origin of supplies) {
    const { fields, retriever, documents = [], definitions } = origin;
    // Starts are rounded to the millisecond, and ends are not.
    const ready = fields ? origin.start : Math.max(origin.start, origin.end - 1);
    const slot = slots[firstIndex(slots, ({ exchange }) => !exchange || exchange.start >= ready)] as Slot;
    if (fields) slot.supplied.push({ origin, fields });
    for (const document of documents) slot.supplied.push({ origin, retriever, document });
    for (const definition of definitions) slot.described.push(definition);
  }
}

/** Merges one session's extracts, one a trace, in any order. */
export function foldSession(unordered: Extract[]): Session {
  const extracts = unordered.toSorted((a, b) => a.start - b.start || compareText(a.traceId, b.traceId));
  const main = extracts.find(({ exchanges }) => exchanges.length > 0) ?? extracts[0];
  if (!main) throw new RangeError('A session needs at least one extract.');

  const activities = extracts.map((extract) => unpack(extract, extract.traceId));
  const exchanges = activities.flatMap((activity) => activity.exchanges);
  const { slots, calls } = readExchanges(exchanges.sort((a, b) => byStart(a, b) || rank(a) - rank(b)));
  joinExecutions(activities.flatMap(({ executions }) => executions).sort(byStart), calls, slots);
  const supplies = activities.flatMap((activity) => activity.supplies).sort(byStart);
  placeSupplies(supplies, slots);

  return {
    id: main.sessionId,
    agent: main.agent,
    environment: main.environment,
    userId: extracts.find(({ userId }) => userId)?.userId,
    traceIds: extracts.map(({ traceId }) => traceId),
    start: extracts.reduce((start, extract) => Math.min(start, extract.start), main.start),
    end: extracts.reduce((end, extract) => Math.max(end, extract.end), main.end),
    spanCount: extracts.reduce((count, { spanCount }) => count + spanCount, 0),
    steps: withDecisions(stepsOf(slots), supplies),
    gaps: gapsOf(
      extracts.flatMap(({ gaps }) => gaps),
      slots,
    ),
  };
}
