import { append, mapValues } from '@/lib/collections';
import type { Part } from '@/lib/dialects/types';
import { complete, signatureOf } from './calls';
import { textKey } from './text-key';
import type { Entry } from './timeline';

/** A way to tell that a part is a copy of an entry. */
export interface Comparison {
  key(part: Part, signature: (part: Part) => string): string | undefined;
  accepts?(copy: Part, known: Entry): boolean;
}

/** The entries of one kind, indexed for a comparison when it is first needed. */
export class Shelf {
  entries: Entry[] = [];
  private indexes = new Map<Comparison, { byKey: Map<string, Entry[]>; size: number }>();
  private signatures = new Map<string | undefined, string>();
  private readonly signature = ({ text }: Part): string =>
    this.signatures.getOrInsertComputed(textKey(text), () => signatureOf(text));

  keyOf(comparison: Comparison, part: Part): string | undefined {
    return textKey(comparison.key(part, this.signature));
  }

  under(comparison: Comparison, key: string | undefined): Entry[] {
    const index = this.indexes.getOrInsertComputed(comparison, () => ({ byKey: new Map(), size: 0 }));
    for (; index.size < this.entries.length; index.size++) {
      const entry = this.entries[index.size] as Entry;
      append(index.byKey, this.keyOf(comparison, entry.part), entry);
    }
    return (key !== undefined && index.byKey.get(key)) || [];
  }

  /** Completes an entry from a copy, and files it under the keys that it gains. */
  merge(entry: Entry, copy: Part): void {
    const { part } = entry;
    const isSame = part.text === copy.text && part.tool === copy.tool && part.callId === copy.callId;
    if (isSame && !part.cut && !part.doubtful) return;
    const before = { ...part };
    complete(part, copy);
    for (const comparison of this.indexes.keys()) {
      if (this.keyOf(comparison, part) !== this.keyOf(comparison, before)) this.alias(comparison, part, entry);
    }
  }

  alias(comparison: Comparison, copy: Part, entry: Entry): void {
    const key = this.keyOf(comparison, copy);
    const index = this.indexes.get(comparison);
    if (index && key !== undefined && this.under(comparison, key).at(-1) !== entry) append(index.byKey, key, entry);
  }

  copy(twinOf: (entry: Entry) => Entry): Shelf {
    const copy = new Shelf();
    const twins = (entries: Entry[]): Entry[] => entries.map(twinOf);
    copy.entries = twins(this.entries);
    copy.indexes = mapValues(this.indexes, ({ byKey, size }) => ({ byKey: mapValues(byKey, twins), size }));
    copy.signatures = this.signatures;
    return copy;
  }
}
