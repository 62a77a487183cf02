import { byStart, type Exchange } from './activity';
import { Thread } from './thread';
import { type Entry, emptySlot, type Slot } from './timeline';

/** Within one millisecond: a run's question, then model calls by the length of their history, then its answer. */
function rank({ isModelCall, inputIs, input, output }: Exchange): number {
  if (!isModelCall && input.length === 0 && output?.length) return Number.MAX_SAFE_INTEGER;
  if (inputIs === 'new') return 0;
  return isModelCall ? input.length : -1;
}

/** The conversations of one session, the user's and each sub-agent's, as far as they have been read. */
export class Threads {
  slots: Slot[] = [];
  private readonly bySpeaker = new Map<string | undefined, Thread>();

  /** All of them must start later than those read before. */
  read(exchanges: Exchange[]): void {
    for (const exchange of exchanges.toSorted((a, b) => byStart(a, b) || rank(a) - rank(b))) {
      const slot = emptySlot(exchange);
      this.bySpeaker
        .getOrInsertComputed(exchange.subAgent, () => new Thread())
        .advance(slot, exchange, this.slots.length);
      this.slots.push(slot);
    }
  }

  calls(): Entry[] {
    return [...this.bySpeaker.values()]
      .flatMap((thread) => thread.calls)
      .sort((a, b) => (a.madeIn ?? 0) - (b.madeIn ?? 0));
  }

  /** Reading on in the copy, or folding it, leaves this one as it is. */
  copy(): Threads {
    const copy = new Threads();
    for (const [speaker, thread] of this.bySpeaker) copy.bySpeaker.set(speaker, thread.copy());
    copy.slots = this.slots.map(({ exchange, read, system, definitions, written }) => {
      const { twinOf } = copy.bySpeaker.get(exchange?.subAgent) as Thread;
      const slot = emptySlot(exchange);
      slot.read = read.map(twinOf);
      slot.system = system && twinOf(system);
      slot.definitions = definitions;
      slot.written = written.map(twinOf);
      return slot;
    });
    return copy;
  }
}
