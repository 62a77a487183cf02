import type { Origin } from './activity';
import { readsAsFailure } from './failure';
import { textOfDefinition } from './packing';
import { textKey } from './text-key';
import type { Entry, Slot, Supplied } from './timeline';
import type { Step, ToolDefinition } from './types';

type Unplaced<T = Step> = T extends Step ? Omit<T, 'id' | 'traceId' | 'spanId' | 'time'> : never;

const UNKNOWN_TOOL = 'unknown';
const ID_LETTERS: Record<Step['kind'], string> = {
  system: 's',
  user: 'u',
  reasoning: 't',
  reply: 'a',
  tool_call: 'c',
  tool_result: 'r',
  document: 'd',
  tool_description: 'o',
  context: 'x',
  model_call: 'm',
  guard: 'g',
  plan: 'p',
};

class StepWriter {
  readonly steps: Step[] = [];
  private readonly counts = new Map<string, number>();
  private readonly entryIds = new Map<Entry | undefined, string>();
  private readonly definitionIds = new Map<string, string>();
  private readonly offerIds = new Map<ToolDefinition[], string[]>();
  private readonly documents = new Set<string>();

  /** `offered` names the tools that some model call defines in full. */
  constructor(private readonly offered: Set<string>) {}

  slot({ exchange, earlier, read, supplied, system, definitions, described, written }: Slot): void {
    // Within a turn, the user's message comes before a tool that the application ran ahead of the model.
    const isAhead = ({ origin, call }: Entry): boolean =>
      origin.traceId === exchange?.traceId &&
      (call ?? { origin }).origin === origin &&
      read.at(-1)?.part.kind === 'user';
    for (const entry of earlier) if (!isAhead(entry)) this.entry(entry);
    const firstSaid = read.findIndex(({ part }) => part.kind !== 'system' && part.kind !== 'tool_result');
    const opening = firstSaid < 0 ? read.length : firstSaid;
    for (const entry of read.slice(0, opening)) this.entry(entry);
    const toolSteps = exchange ? this.offer(definitions, described, exchange) : [];
    for (const entry of read.slice(opening)) this.entry(entry);
    for (const entry of earlier) if (isAhead(entry)) this.entry(entry);
    for (const supply of supplied) this.supply(supply);
    if (exchange?.isModelCall) {
      const systemStep = this.entryIds.get(system);
      this.add({ kind: 'model_call', model: exchange.model, systemStep, toolSteps }, exchange, exchange.start);
    }
    for (const entry of written) this.entry(entry);
  }

  private offer(definitions: ToolDefinition[], described: ToolDefinition[], origin: Origin): string[] {
    const idOf = (definition: ToolDefinition): string =>
      this.definitionIds.getOrInsertComputed(textKey(textOfDefinition(definition)), () =>
        this.add({ kind: 'tool_description', definition }, origin, origin.start),
      );
    const ids = this.offerIds.getOrInsertComputed(definitions, () => [...new Set(definitions.map(idOf))]);
    const others = described.filter(({ name }) => !this.offered.has(name)).map(idOf);
    return others.length > 0 ? [...new Set(ids.concat(others))] : ids;
  }

  private supply({ origin, fields, retriever = '', document }: Supplied): void {
    if (fields) this.add({ kind: 'context', fields }, origin, origin.start);
    if (!document?.text || this.documents.has(textKey(document.text))) return;
    this.documents.add(textKey(document.text));
    this.add({ kind: 'document', retriever, documentId: document.id, text: document.text }, origin, origin.end);
  }

  private entry(entry: Entry): void {
    const { kind, text = '' } = entry.part;
    const { tool = UNKNOWN_TOOL, callId } = (entry.call ?? entry).part;
    let step: Unplaced;
    if (kind === 'tool_call') step = { kind, tool, callId, text };
    else if (kind === 'tool_result') {
      const failed = entry.part.failed === true || readsAsFailure(text);
      step = { kind, tool, callId, callStep: this.entryIds.get(entry.call) ?? '', failed, text };
    } else step = { kind, text };
    this.entryIds.set(entry, this.add(step, entry.origin, entry.time));
    const { guarded } = entry.call ?? entry;
    for (const decision of guarded?.decisions ?? []) {
      if (decision.stage !== (entry.call ? 'result' : 'call')) continue;
      const about = this.entryIds.get(entry);
      this.add({ ...decision, kind: 'guard', tool, about }, guarded as Origin, entry.time);
    }
  }

  /** An id counts within its span and kind, so evidence that comes late for other spans leaves it alone. */
  private add(unplaced: Unplaced, { traceId, spanId, subAgent }: Origin, time: number): string {
    const prefix = `${spanId}-${ID_LETTERS[unplaced.kind]}`;
    const count = this.counts.get(prefix) ?? 0;
    this.counts.set(prefix, count + 1);
    const step: Step = Object.assign(unplaced, { id: prefix + count, traceId, spanId, time });
    if (subAgent !== undefined) step.subAgent = subAgent;
    this.steps.push(step);
    return step.id;
  }
}

export function stepsOf(slots: Slot[]): Step[] {
  const offers = new Set(slots.map(({ definitions }) => definitions));
  const writer = new StepWriter(new Set([...offers].flatMap((offer) => offer.map(({ name }) => name))));
  for (const slot of slots) writer.slot(slot);
  return writer.steps;
}
