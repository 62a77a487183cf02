import { groupBy, mapValues } from '@/lib/collections';
import type { Part } from '@/lib/dialects/types';
import { idsAgree, lacksArguments, OpenCalls } from './calls';
import { type Comparison, Shelf } from './shelf';
import { squeeze } from './squeeze';
import { type Entry, isWrittenByModel } from './timeline';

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
const SAME_RESULT: Comparison = { key: ({ callId, text }) => `${callId} ${text?.trim()}` };
/** How far back to look for a message that the application cut or rewrapped when it replayed it. */
const RECENT_MESSAGES = 8;

function isEditedCopy(copy: Part, known: Part, isHistory: boolean): boolean {
  const [a, b] = [squeeze(copy.text), squeeze(known.text)];
  if (a === b || (copy.cut && b.startsWith(a)) || (known.cut && a.startsWith(b))) return true;
  // A question is often sent inside a template, and replayed bare.
  return isHistory && copy.kind === 'user' && b.includes(a);
}

function lastFree(entries: Entry[], count: number, taken: Set<Entry>): Entry[] {
  if (entries.length === 1) return entries.filter((entry) => !taken.has(entry));
  const free = new Set<Entry>();
  for (let at = entries.length - 1; at >= 0 && free.size < count; at--) {
    if (!taken.has(entries[at] as Entry)) free.add(entries[at] as Entry);
  }
  return [...free].reverse();
}

/** A call that follows a new question and has another result was made again, though its id and arguments are the same. */
export function freeRepeatedCalls(input: Part[], matches: (Entry | undefined)[]): void {
  const asked = input.findLastIndex(({ kind }) => kind === 'user');
  if (asked < 0 || matches[asked]) return;
  const open = new OpenCalls<{ part: Part; position: number }>();
  for (let position = asked + 1; position < input.length; position++) {
    const part = input[position] as Part;
    if (part.kind === 'tool_call') open.add({ part, position });
    const call = part.kind === 'tool_result' ? open.take(part) : undefined;
    const known = call && matches[call.position]?.result?.part;
    if (call && known?.text && part.text && !isEditedCopy(part, known, false)) matches[call.position] = undefined;
  }
}

/** Finds the entries that a model call's input repeats. */
export class History {
  private shelves = new Map<Part['kind'], Shelf>();

  add(entry: Entry): void {
    this.shelf(entry.part.kind).entries.push(entry);
  }

  /** The first entry that says the same. */
  find(part: Part): Entry | undefined {
    const shelf = this.shelf(part.kind);
    const comparison = part.callId ? SAME_RESULT : SAME_TEXT;
    return shelf.under(comparison, shelf.keyOf(comparison, part))[0];
  }

  latest(kind: Part['kind']): Entry | undefined {
    return this.shelf(kind).entries.at(-1);
  }

  /**
   * Pairs messages and calls with the entries that they repeat, by position in `parts`. Equal parts are counted: n of
   * them repeat the last n such entries, so a window may slide, and any beyond those are new.
   */
  match(parts: Part[]): (Entry | undefined)[] {
    const matches: (Entry | undefined)[] = parts.map(() => undefined);
    const taken = new Set<Entry>();
    const partAt = (position: number): Part => parts[position] as Part;
    const historyEnd = parts.findLastIndex(isWrittenByModel);

    for (const [kind, positions] of groupBy(parts.keys(), (position) => partAt(position).kind)) {
      const shelf = this.shelf(kind);
      if (kind === 'system' || kind === 'tool_result' || shelf.entries.length === 0) continue;
      const take = (position: number, entry: Entry): void => {
        matches[position] = entry;
        taken.add(entry);
        shelf.merge(entry, partAt(position));
      };
      let unmatched: number[] = positions;
      for (const comparison of kind === 'tool_call' ? CALL_COMPARISONS : [SAME_TEXT]) {
        for (const [key, copies] of groupBy(unmatched, (position) => shelf.keyOf(comparison, partAt(position)))) {
          for (const [at, entry] of lastFree(shelf.under(comparison, key), copies.length, taken).entries()) {
            const position = copies[at] as number;
            if (comparison.accepts?.(partAt(position), entry) ?? true) take(position, entry);
          }
        }
        unmatched = unmatched.filter((position) => !matches[position]);
      }
      for (const position of kind === 'tool_call' ? [] : unmatched.slice(-RECENT_MESSAGES)) {
        const copy = partAt(position);
        const recent = shelf.entries.slice(-RECENT_MESSAGES).filter((known) => !taken.has(known));
        const entry = recent.findLast(({ part }) => isEditedCopy(copy, part, position < historyEnd));
        if (!entry) continue;
        take(position, entry);
        shelf.alias(SAME_TEXT, copy, entry);
      }
    }
    return matches;
  }

  copy(twinOf: (entry: Entry) => Entry): History {
    const copy = new History();
    copy.shelves = mapValues(this.shelves, (shelf) => shelf.copy(twinOf));
    return copy;
  }

  private shelf(kind: Part['kind']): Shelf {
    return this.shelves.getOrInsertComputed(kind, () => new Shelf());
  }
}
