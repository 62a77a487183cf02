import { Chains } from './chains';
import { type DecodedView, decodedViews } from './decode';
import { GRAM, gramKey, initialsKey, initialsOf, MAX_WHOLE, sequenceKey, valueKey, wordKey } from './keys';
import { Tokens } from './tokens';
import type { Field, SourceKind } from './types';
import { readByName } from './values/named';
import { readValues } from './values/read';
import type { Value } from './values/value';

/** One indexed text: a field, a decoded run of one, or the value of a context field. */
export interface Passage {
  id: number;
  field: Field;
  kind: SourceKind;
  text: string;
  /** Its first token, and the one after its last. */
  first: number;
  last: number;
  /** Its first entry in the chains. */
  entry: number;
  /** Set when `text` is not the field's own. */
  locate: DecodedView['locate'] | undefined;
  /** The record that it belongs to, once asked for. */
  row: string | undefined;
}

const LENGTH_BUCKETS = 4096;
/** A shorter field is found whole or by its words. */
const MIN_FOR_GRAMS = 16;

/**
 * Everything that the model could read, in the order it came. Few fields of a large result are ever matched, so a
 * field's passage and its sole value become objects only when asked for: keeping them all made collection the main cost.
 */
export class SourceIndex {
  readonly tokens = new Tokens(1024);
  readonly chains = new Chains();
  private readonly fields: Field[] = [];
  private readonly kinds: SourceKind[] = [];
  private readonly firstTokens: number[] = [];
  private readonly firstEntries: number[] = [];
  private readonly passages = new Map<number, Passage>();
  private readonly values: Value[] = [];
  private readonly soleValues = new Map<number, Value>();
  private readonly longestWhole = new Uint8Array(LENGTH_BUCKETS);

  addFields(fields: Field[], kind: SourceKind): void {
    const expected = fields.reduce((sum, { text }) => sum + 2 + Math.floor(text.length / 5), 0);
    this.tokens.reserve(expected);
    this.chains.reserve(expected);
    for (const field of fields) {
      if (field.type !== 'boolean') this.add(field, kind, field.text);
      if (field.type === 'string')
        for (const view of decodedViews(field.text)) this.add(field, kind, view.text, view.locate);
    }
  }

  add(field: Field, kind: SourceKind, text: string, locate?: Passage['locate']): void {
    const { tokens, chains } = this;
    const id = this.fields.push(field) - 1;
    const first = tokens.count;
    tokens.add(text, id);
    const last = tokens.count - 1;
    this.kinds.push(kind);
    this.firstTokens.push(first);
    this.firstEntries.push(chains.count);
    if (locate) Object.assign(this.passage(id) as Passage, { text, locate });

    const values = this.readValues(field, text, first, last);
    const only = soleOf(values, first, last);
    for (const value of values) {
      // A negative item names the passage that the value is all of.
      const item = only ? ~id : this.values.push(value) - 1;
      chains.add(valueKey(value.key), item);
      if (value.offers) for (const key of value.offers) chains.add(valueKey(key), item);
    }
    if (only?.kind === 'number' || last === first) return;
    // An id that stands alone is found as a value.
    if (only?.kind === 'code' && last - first === 1) return;

    for (let token = first; token < last; token++) {
      const key = wordKey(tokens, token);
      if (key !== 0) chains.add(key, token);
    }
    if (last - first >= MIN_FOR_GRAMS)
      for (let token = first; token + GRAM <= last; token += GRAM) chains.add(gramKey(tokens, token), token);
    // A code of plain words, such as in_transit, is often quoted with spaces.
    const isWords = !only || (only.kind === 'code' && last - first > 1 && !/[\d.]/.test(text));
    if (isWords && last - first <= MAX_WHOLE) this.addWhole(text, first, last);
  }

  /** Passages are numbered from 0 in the order of adding. */
  passage(id: number): Passage | undefined {
    const field = this.fields[id];
    const known = this.passages.get(id);
    if (known || !field) return known;
    const [kind, first, entry] = [
      this.kinds[id] as SourceKind,
      this.firstTokens[id] as number,
      this.firstEntries[id] as number,
    ];
    const last = (this.firstTokens[id + 1] ?? this.tokens.count) - 1;
    const passage = { id, field, kind, text: field.text, first, last, entry, locate: undefined, row: undefined };
    this.passages.set(id, passage);
    return passage;
  }

  passageOf(token: number): Passage {
    return this.passage(this.tokens.owners[token] as number) as Passage;
  }

  /** The value that an item of a value's chain stands for. */
  value(item: number): Value {
    const known = item >= 0 ? this.values[item] : this.soleValues.get(item);
    if (known) return known;
    const { field, text, first, last } = this.passage(~item) as Passage;
    const value = this.readValues(field, text, first, last)[0] as Value;
    this.soleValues.set(item, value);
    return value;
  }

  /** The passages before an entry whose fields hold this very text. It reads them all, so it is a last resort. */
  scan(text: string, before: number, limit: number): Passage[] {
    const found: Passage[] = [];
    for (let id = 0; (this.firstEntries[id] ?? before) < before && found.length < limit; id++) {
      const passage = this.fields[id]?.text.includes(text) ? this.passage(id) : undefined;
      if (passage && !passage.locate) found.push(passage);
    }
    return found;
  }

  /** No whole field that opens with this token is longer. */
  longestOpenedBy(hash: number): number {
    return this.longestWhole[hash & (LENGTH_BUCKETS - 1)] as number;
  }

  /** Returns a function that takes back whatever is added from now on. `longestWhole` may stay too high, which is safe. */
  mark(): () => void {
    const [passages, values, tokens, entries] = [
      this.fields.length,
      this.values.length,
      this.tokens.count,
      this.chains.count,
    ];
    return () => {
      for (let id = passages; id < this.fields.length; id++) {
        this.passages.delete(id);
        this.soleValues.delete(~id);
      }
      for (const list of [this.fields, this.kinds, this.firstTokens, this.firstEntries]) list.length = passages;
      this.values.length = values;
      this.tokens.count = tokens;
      this.chains.truncate(entries);
    };
  }

  private readValues(field: Field, text: string, first: number, last: number): Value[] {
    const values = readValues(text, this.tokens, first, last, field.step.time);
    const only = soleOf(values, first, last);
    if (only?.kind === 'number' && !only.unit) readByName(only, field.path);
    return values;
  }

  private addWhole(text: string, first: number, last: number): void {
    const { tokens, chains } = this;
    const opening = tokens.hash(first);
    this.longestWhole[opening & (LENGTH_BUCKETS - 1)] = Math.max(this.longestOpenedBy(opening), last - first);
    chains.add(sequenceKey(tokens, first, last), first);
    const initials = initialsOf(text, tokens, first, last);
    if (initials) chains.add(initialsKey(initials), first);
  }
}

function soleOf(values: Value[], first: number, last: number): Value | undefined {
  return values.length === 1 && values[0]?.first === first && values[0].last === last ? values[0] : undefined;
}
