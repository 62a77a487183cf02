import { LRUCache } from 'lru-cache';
import { decode, writeJson } from '@/lib/dialects/reading/json';
import { jsonTokens } from '@/lib/dialects/reading/json-tokens';
import type { Part } from '@/lib/dialects/types';
import type { Activity, Exchange, Execution, Supply } from './activity';
import { textKey } from './text-key';
import type { ToolDefinition } from './types';

/** `offer` indexes `offers`. */
type Packed<T, Replaced> = Omit<T, keyof Replaced | 'traceId' | 'definitions'> & Replaced & { offer: number };

/** An activity with each text, part and set of definitions once. Numbers index the lists. */
export interface PackedActivity {
  texts: string[];
  parts: (Omit<Part, 'text'> & { text?: number })[];
  /** Sets of definitions, each definition a JSON text. */
  offers: number[][];
  /** An input begins with the first `shared` parts of the one before it. */
  exchanges: Packed<Exchange, { shared: number; input: number[]; output?: number[] }>[];
  executions: Packed<Execution, { call: number; result: number }>[];
  supplies: Packed<Supply, unknown>[];
}

/** Later readers may walk a schema by recursion, so a deeper one stays text. */
const MAX_SCHEMA_DEPTH = 100;

const textsOfDefinitions = new WeakMap<ToolDefinition, string>();
const definitionsByText = new LRUCache<string, ToolDefinition>({
  max: 5000,
  maxSize: 16_000_000,
  sizeCalculation: (_, text) => text.length,
});

function isTooDeep(json: string): boolean {
  let depth = 0;
  for (const { kind } of jsonTokens(json)) {
    if (kind === '}' || kind === ']') depth--;
    else if ((kind === '{' || kind === '[') && ++depth > MAX_SCHEMA_DEPTH) return true;
  }
  return false;
}

/** The same for equal definitions. */
export function textOfDefinition(definition: ToolDefinition): string {
  let text = textsOfDefinitions.get(definition);
  if (text === undefined) {
    text = writeJson(definition);
    textsOfDefinitions.set(definition, text);
  }
  return text;
}

function definitionOf(text: string): ToolDefinition {
  let definition = definitionsByText.get(text);
  if (!definition) {
    definition = (isTooDeep(text) ? flattened(text) : JSON.parse(text)) as ToolDefinition;
    definitionsByText.set(text, definition);
    textsOfDefinitions.set(definition, text);
  }
  return definition;
}

function flattened(text: string): ToolDefinition {
  const definition = decode(text) as ToolDefinition;
  return { ...definition, parameters: writeJson(definition.parameters) };
}

function table<T>(items: T[]): (key: string, make: () => T) => number {
  const indexes = new Map<string, number>();
  return (key, make) => indexes.getOrInsertComputed(textKey(key), () => items.push(make()) - 1);
}

export function pack(activity: Activity): PackedActivity {
  const packed: PackedActivity = { texts: [], parts: [], offers: [], exchanges: [], executions: [], supplies: [] };
  const [texts, parts, offers] = [table(packed.texts), table(packed.parts), table(packed.offers)];
  const textIndex = (text: string): number => texts(text, () => text);
  const partIndex = (part: Part): number => {
    const { kind, tool, callId, failed, cut, doubtful } = part;
    const text = part.text === undefined ? undefined : textIndex(part.text);
    const flags = `${failed ? 'f' : ''}${cut ? 'c' : ''}${doubtful ? 'd' : ''}`;
    return parts(`${kind} ${text} ${flags} ${tool?.length} ${tool ?? ''}${callId ?? ''}`, () => ({ ...part, text }));
  };
  const offerIndex = (definitions: ToolDefinition[]): number => {
    const indexes = definitions.map((definition) => textIndex(textOfDefinition(definition)));
    return offers(indexes.join(), () => indexes);
  };

  let previous: number[] = [];
  for (const { traceId, definitions, input, output, ...rest } of activity.exchanges) {
    const indexes = input.map(partIndex);
    let shared = 0;
    while (shared < indexes.length && indexes[shared] === previous[shared]) shared++;
    const packedParts = { shared, input: indexes.slice(shared), output: output?.map(partIndex) };
    packed.exchanges.push(Object.assign(rest, packedParts, { offer: offerIndex(definitions) }));
    previous = indexes;
  }
  for (const { traceId, definitions, call, result, ...rest } of activity.executions) {
    packed.executions.push(
      Object.assign(rest, { call: partIndex(call), result: partIndex(result), offer: offerIndex(definitions) }),
    );
  }
  for (const { traceId, definitions, ...rest } of activity.supplies) {
    packed.supplies.push({ ...rest, offer: offerIndex(definitions) });
  }
  return packed;
}

export function unpack(packed: PackedActivity, traceId: string): Activity {
  const textAt = (index: number): string => packed.texts[index] as string;
  const parts = packed.parts.map(
    (part): Part => ({ ...part, text: part.text === undefined ? undefined : textAt(part.text) }),
  );
  const offers = packed.offers.map((offer) => offer.map((index) => definitionOf(textAt(index))));
  const partAt = (index: number): Part => parts[index] as Part;
  const common = ({ offer }: { offer: number }): Pick<Supply, 'traceId' | 'definitions'> => ({
    traceId,
    definitions: offers[offer] ?? [],
  });

  let input: Part[] = [];
  return {
    exchanges: packed.exchanges.map((exchange) => {
      input = input.slice(0, exchange.shared).concat(exchange.input.map(partAt));
      return Object.assign({}, exchange, common(exchange), { input, output: exchange.output?.map(partAt) });
    }),
    executions: packed.executions.map((execution) =>
      Object.assign({}, execution, common(execution), {
        call: partAt(execution.call),
        result: partAt(execution.result),
      }),
    ),
    supplies: packed.supplies.map((supply) => ({ ...supply, ...common(supply) })),
  };
}
