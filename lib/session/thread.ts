import type { Part } from '@/lib/dialects/types';
import type { Exchange } from './activity';
import { complete, OpenCalls } from './calls';
import { freeRepeatedCalls, History } from './history';
import { type Entry, isWrittenByModel, type Slot } from './timeline';
import type { ToolDefinition } from './types';

/** One conversation with a model: the user's, or a sub-agent's. It sorts each input into what is known and what is new. */
export class Thread {
  calls: Entry[] = [];
  private entries: Entry[] = [];
  private history = new History();
  private open = new OpenCalls<Entry>();
  private lastWritten?: Entry;
  private system?: Entry;
  private definitions: ToolDefinition[] = [];
  private previous?: Exchange;
  private previousSlot = -1;
  private slot = -1;

  /** Fills the slot at `index` with what its exchange adds. */
  advance(slot: Slot, exchange: Exchange, index: number): void {
    this.slot = index;
    const { input, inputIs } = exchange;
    const instructions = input.find(({ kind }) => kind === 'system');
    const isOtherPrompt = instructions !== undefined && instructions.text?.trim() !== this.system?.part.text?.trim();
    if (inputIs === 'new') this.addAll(input, exchange, slot.read, exchange.start);
    else this.readInput(exchange, slot.read, isOtherPrompt);

    if (instructions) this.system = this.history.find(instructions) ?? this.system;
    // A sender that records only new messages also records the prompt and the tools only once.
    if (instructions && inputIs !== 'new') this.definitions = [];
    if (exchange.definitions.length > 0) this.definitions = exchange.definitions;
    slot.system = this.system;
    slot.definitions = this.definitions;

    this.previousSlot = index;
    this.open.endGroup();
    this.addAll(exchange.output ?? [], exchange, slot.written, exchange.end);
    this.previous = exchange;
  }

  /** This thread's own copy of an entry of the thread that it was copied from. */
  readonly twinOf = ({ order }: Entry): Entry => this.entries[order] as Entry;

  copy(): Thread {
    const copy = new Thread();
    const { twinOf } = copy;
    copy.entries = this.entries.map((entry) => ({ ...entry, part: { ...entry.part } }));
    for (const entry of copy.entries) {
      entry.call &&= twinOf(entry.call);
      entry.result &&= twinOf(entry.result);
    }
    copy.calls = this.calls.map(twinOf);
    copy.history = this.history.copy(twinOf);
    copy.open = this.open.copy(twinOf);
    copy.lastWritten = this.lastWritten && twinOf(this.lastWritten);
    copy.system = this.system && twinOf(this.system);
    copy.definitions = this.definitions;
    copy.previous = this.previous;
    copy.previousSlot = this.previousSlot;
    return copy;
  }

  private addAll(parts: Part[], exchange: Exchange, into: Entry[], time: number): void {
    for (const part of parts) {
      if (part.kind === 'tool_result') this.answer(this.open.take(part), part, exchange, into, time);
      else this.add(part, exchange, into, time);
    }
  }

  private readInput(exchange: Exchange, into: Entry[], isOtherPrompt: boolean): void {
    const { input, start } = exchange;
    const matches = this.history.match(input);
    if (exchange.inputIs !== 'cut') this.freeRepeatedQuestions(exchange, matches, isOtherPrompt);
    freeRepeatedCalls(input, matches);
    const replayed = new OpenCalls<{ part: Part; entry: Entry }>();
    // Where calls are not replayed, the last results are the ones that the open calls wait for.
    let laterResults = input.reduce((count, { kind }) => count + Number(kind === 'tool_result'), 0);
    const waiting = this.open.waiting;

    input.forEach((part, position) => {
      if (part.kind === 'tool_result') {
        const isAwaited = laterResults-- <= waiting && exchange.inputIs !== 'cut';
        const call = replayed.take(part)?.entry;
        const isKnown = !call && this.history.find(part) !== undefined;
        const answered = call ?? (isAwaited || !isKnown ? this.open.take(part) : undefined);
        if (answered || !isKnown) this.answer(answered, part, exchange, into, start);
        return;
      }
      const entry = matches[position] ?? this.add(part, exchange, into, start);
      if (part.kind === 'tool_call') replayed.add({ part, entry });
      else if (part.kind === 'user') replayed.endGroup();
    });
  }

  /** A user message at the end of the input that equals an earlier one was either sent again or said again. */
  private freeRepeatedQuestions(exchange: Exchange, matches: (Entry | undefined)[], isOtherPrompt: boolean): void {
    const { input } = exchange;
    const anchorAt = input.findLastIndex(isWrittenByModel);
    const anchor = matches[anchorAt];
    const { previous } = this;
    const isSameRun = previous?.traceId === exchange.traceId && previous.runId === exchange.runId;
    const isLooping = input.at(-1)?.kind === 'tool_result';
    const isSentAgain = (entry: Entry): boolean => {
      if (anchor) return entry.order > anchor.order;
      // The model has spoken since, unseen. A question that follows that cannot be the one before it.
      if (anchorAt >= 0) return false;
      if (isLooping) return true;
      const isAnswered = entry.order < (this.history.latest('reply')?.order ?? -1);
      if (isSameRun) return !isAnswered || isOtherPrompt || this.open.waiting > 0;
      return !exchange.subAgent && entry.order > (this.lastWritten?.order ?? -1);
    };
    // With several, as when context is pinned before each question, only the last can have been said again.
    const last = input.findLastIndex(({ kind }) => kind === 'user');
    const entry = matches[last];
    if (last > anchorAt && entry && !isSentAgain(entry)) matches[last] = undefined;
  }

  private answer(knownCall: Entry | undefined, part: Part, exchange: Exchange, into: Entry[], time: number): void {
    if (knownCall?.result) {
      complete(knownCall.result.part, part);
      return;
    }
    const call =
      knownCall ?? this.add({ kind: 'tool_call', tool: part.tool, callId: part.callId }, exchange, into, time);
    call.part.callId ??= part.callId;
    this.open.close(call);
    this.open.endGroup();
    call.result = this.add(part, exchange, into, time);
    call.result.call = call;
  }

  private add(part: Part, origin: Exchange, into: Entry[], time: number): Entry {
    const known = part.kind === 'system' ? this.knownInstructions(part) : undefined;
    if (known) return known;
    const entry: Entry = { part: { ...part }, origin, time, slot: this.slot, order: this.entries.length };
    this.entries.push(entry);
    into.push(entry);
    this.history.add(entry);
    if (isWrittenByModel(part)) this.lastWritten = entry;
    if (part.kind === 'tool_call') {
      entry.madeIn = this.previousSlot;
      this.calls.push(entry);
      this.open.add(entry);
    }
    return entry;
  }

  private knownInstructions(part: Part): Entry | undefined {
    const latest = this.history.latest('system');
    const isStump = part.cut && latest?.part.text?.startsWith(part.text ?? '');
    return this.history.find(part) ?? (isStump ? latest : undefined);
  }
}
