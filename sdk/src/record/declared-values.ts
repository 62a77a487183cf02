import { LRUCache } from 'lru-cache';
import { type CopyFinder, findKnownValues } from '@/lib/sensitive/known-values';
import type { Span } from '@/lib/sensitive/views';

export interface Sighting extends Span {
  value: string;
}

export type ValueFinder = (text: string) => Sighting[];

const LIMITS = { max: 100_000, ttl: 3_600_000 };
const MIN_ENCODED_LENGTH = 8;

/** Decoding finds a run that is text from its first byte. These forms are found within any other run. */
function formsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const shifted = [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  const inner = shifted.filter((form) => form.length >= MIN_ENCODED_LENGTH);
  return [value, bytes.toString('base64'), bytes.toString('hex'), encodeURIComponent(value.toWellFormed()), ...inner];
}

/** Finds these values, literal, reformatted or encoded. */
export function findValues(values: string[]): ValueFinder {
  const forms = values.flatMap((value) => [...new Set(formsOf(value))].map((form) => ({ form, value })));
  const find: CopyFinder = findKnownValues(forms.map(({ form }) => form));
  // That search goes by letters and digits.
  const symbols = values.filter((value) => !/[\p{L}\p{N}]/u.test(value.replace(/[\u{10000}-\u{10ffff}]/gu, '')));
  return (text) => {
    const found = find(text).map(({ start, end, value }) => ({ start, end, value: forms[value]?.value as string }));
    for (const value of symbols) {
      for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
        found.push({ start, end: start + value.length, value });
    }
    return found;
  };
}

/** The confidential and secret values that this process declared in the last hour. */
export class DeclaredValues {
  private readonly names = new LRUCache<string, string>(LIMITS);
  private readonly namesByTrace = new LRUCache<string, Map<string, string>>(LIMITS);
  private readonly tiers: { values: string[]; find: ValueFinder }[] = [];
  private unindexed = new Set<string>();

  /** `names` maps each value to its field's name. */
  declare(traceId: string, names: Map<string, string>): void {
    const known = this.namesByTrace.get(traceId);
    this.namesByTrace.set(traceId, known && known !== names ? new Map([...known, ...names]) : names);
    for (const [value, name] of names) {
      if (!this.names.has(value)) this.unindexed.add(value);
      this.names.set(value, name);
    }
    if (this.unindexed.size > LIMITS.max) this.index();
  }

  find(text: string): Sighting[] {
    if (this.unindexed.size > 0) this.index();
    return this.tiers.flatMap(({ find }) => find(text)).filter(({ value }) => this.names.has(value));
  }

  get isEmpty(): boolean {
    return this.names.size === 0;
  }

  /** Another session's value gets no name, which would link it to this session's field. */
  markerOf(value: string, traceId: string | undefined): string {
    const name = ((traceId && this.namesByTrace.get(traceId)) || this.names).get(value);
    return name ? `⟦context:${name}⟧` : '⟦withheld⟧';
  }

  /** Each tier is over twice the next, so there are few to search and a value is seldom indexed again. */
  private index(): void {
    let values = [...this.unindexed];
    this.unindexed = new Set();
    while ((this.tiers.at(-1)?.values.length ?? Infinity) <= values.length * 2)
      values = values.concat(this.tiers.pop()?.values ?? []);
    values = [...new Set(values)].filter((value) => this.names.has(value));
    this.tiers.push({ values, find: findValues(values) });
  }
}
