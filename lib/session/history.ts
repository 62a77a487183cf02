import type { Part } from '@/lib/dialects/types';
import { idsAgree, lacksArguments, signatureOf } from './calls';
import { append, groupBy, remember } from './collections';
import { squeeze } from './runs';
import type { Entry } from './timeline';

interface Comparison {
  key(part: Part, signature: (part: Part) => string): string | undefined;
  accepts?(copy: Part, known: Entry): boolean;
}

/** From the surest to the loosest. */
const CALL_COMPARISONS: Comparison[] = [
  { key: ({ callId, tool, text }) => `${callId} ${tool} ${text}` },
  {
    key: (part, signature) => `${part.tool} ${signature(part)}`,
    // Some frameworks give a call a new id before they replay it.
    accepts: (copy, known) => idsAgree(copy, known.part) || !known.result,
  },
  { key: ({ callId, tool }) => callId && `${callId} ${tool}` },
  { key: (part, signature) => signature(part), accepts: (_, known) => known.part.doubtful === true },
  {
    key: ({ tool }) => tool,
    accepts: (copy, { part }) => idsAgree(copy, part) && (lacksArguments(copy) || lacksArguments(part)),
  },
];

const SAME_TEXT: Comparison = { key: ({ text }) => text?.trim() };
/** How far back to look for a message that the application cut or rewrapped when it replayed it. */
const RECENT_MESSAGES = 8;

/** The entries of one kind, indexed for a comparison when it is first needed. */
class Shelf {
  readonly entries: Entry[] = [];
  private readonly indexes = new Map<Comparison, { byKey: Map<string, Entry[]>; size: number }>();

  constructor(private readonly signature: (part: Part) => string) {}

  under(comparison: Comparison): Map<string, Entry[]> {
    const index = remember(this.indexes, comparison, () => ({ byKey: new Map(), size: 0 }));
    for (; index.size < this.entries.length; index.size++) {
      const entry = this.entries[index.size] as Entry;
      const key = comparison.key(entry.part, this.signature);
      if (key !== undefined) append(index.byKey, key, entry);
    }
    return index.byKey;
  }
}

function isEditedCopy(copy: Part, known: Part): boolean {
  const [a, b] = [squeeze(copy.text), squeeze(known.text)];
  if (a === b || (copy.cut && b.startsWith(a)) || (known.cut && a.startsWith(b))) return true;
  // A prompt is often sent inside a template, and replayed bare.
  return copy.kind === 'user' && b.includes(a);
}

/** Finds the entries that a model call's input repeats. */
export class History {
  private readonly shelves = new Map<Part['kind'], Shelf>();
  private readonly signatures = new Map<string | undefined, string>();
  private readonly signature = ({ text }: Part): string => remember(this.signatures, text, () => signatureOf(text));

  add(entry: Entry): void {
    this.shelf(entry.part.kind).entries.push(entry);
  }

  withText(part: Part): Entry[] {
    return (
      this.shelf(part.kind)
        .under(SAME_TEXT)
        .get(part.text?.trim() ?? '') ?? []
    );
  }

  latest(kind: Part['kind']): Entry | undefined {
    return this.shelf(kind).entries.at(-1);
  }

  /**
   * Pairs messages and calls with the entries that they repeat, by position in `parts`. Equal parts are counted: n of
   * them repeat the last n such entries, so a window may slide, and any beyond those are new.
   */
  match(parts: Part[]): (Entry | undefined)[] {
    const matches: (Entry | undefined)[] = new Array(parts.length).fill(undefined);
    const taken = new Set<Entry>();
    const partAt = (position: number): Part => parts[position] as Part;
    for (const [kind, positions] of groupBy(parts.keys(), (position) => partAt(position).kind)) {
      const shelf = this.shelf(kind);
      if (kind === 'system' || kind === 'tool_result' || shelf.entries.length === 0) continue;
      let unmatched = positions;
      for (const comparison of kind === 'tool_call' ? CALL_COMPARISONS : [SAME_TEXT]) {
        for (const [key, copies] of groupBy(unmatched, (position) =>
          comparison.key(partAt(position), this.signature),
        )) {
          lastFree(shelf.under(comparison).get(key) ?? [], copies.length, taken).forEach((entry, at) => {
            const position = copies[at] as number;
            if (comparison.accepts && !comparison.accepts(partAt(position), entry)) return;
            matches[position] = entry;
            taken.add(entry);
          });
        }
        unmatched = unmatched.filter((position) => !matches[position]);
        if (unmatched.length === 0) break;
      }
      if (kind === 'tool_call') continue;
      for (const position of unmatched) {
        const copy = partAt(position);
        const entry = shelf.entries
          .slice(-RECENT_MESSAGES)
          .findLast((known) => !taken.has(known) && isEditedCopy(copy, known.part));
        if (!entry) continue;
        matches[position] = entry;
        taken.add(entry);
        append(shelf.under(SAME_TEXT), copy.text?.trim() ?? '', entry);
      }
    }
    return matches;
  }

  private shelf(kind: Part['kind']): Shelf {
    return remember(this.shelves, kind, () => new Shelf(this.signature));
  }
}

function lastFree(entries: Entry[], count: number, taken: Set<Entry>): Entry[] {
  const free: Entry[] = [];
  for (let at = entries.length - 1; at >= 0 && free.length < count; at--) {
    if (!taken.has(entries[at] as Entry)) free.push(entries[at] as Entry);
  }
  return free.reverse();
}
