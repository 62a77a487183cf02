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

/** Everything that the model could read, in the order it came. */
export class SourceIndex {
  readonly tokens = new Tokens(1024);
  readonly chains = new Chains();
  readonly passages: Passage[] = [];
  readonly values: Value[] = [];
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
    const { tokens, chains, passages } = this;
    const first = tokens.count;
    tokens.add(text, passages.length);
    const last = tokens.count - 1;
    passages.push({ id: passages.length, field, kind, text, first, last, entry: chains.count, locate, row: undefined });

    const values = readValues(text, tokens, first, last, field.step.time);
    const only = values.length === 1 && values[0]?.first === first && values[0].last === last ? values[0] : undefined;
    const isNumber = only?.kind === 'number';
    if (isNumber && !only.unit) readByName(only, field.path);
    for (const value of values) {
      const item = this.values.push(value) - 1;
      chains.add(valueKey(value.key), item);
      if (value.offers) for (const key of value.offers) chains.add(valueKey(key), item);
    }
    if (isNumber || last === first) return;

    for (let token = first; token < last; token++) {
      const key = wordKey(tokens, token);
      if (key !== 0) chains.add(key, token);
    }
    for (let token = first; token + GRAM <= last; token += GRAM) chains.add(gramKey(tokens, token), token);
    // A code of plain words, such as in_transit, is often quoted with spaces.
    const isWords = !only || (only.kind === 'code' && last - first > 1 && !/[\d.]/.test(text));
    if (isWords && last - first <= MAX_WHOLE) this.addWhole(text, first, last);
  }

  passageOf(token: number): Passage {
    return this.passages[this.tokens.owners[token] as number] as Passage;
  }

  /** No whole field that opens with this token is longer. */
  longestOpenedBy(hash: number): number {
    return this.longestWhole[hash & (LENGTH_BUCKETS - 1)] as number;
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
