import { diffArrays } from 'diff';
import { isFields } from '@/lib/dialects/reading/values';
import type { StoredDefinition } from './types';

export interface DiffPart {
  change: 'kept' | 'added' | 'removed';
  text: string;
}

/** One text of a definition: its description, or a leaf of its schema. */
export interface TextDiff {
  /** `/description`, or a JSON Pointer under `/parameters`. */
  path: string;
  parts: DiffPart[];
}

/** Chinese has no word gaps, so each of its characters is a word, as is every space, mark and invisible character. */
const WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{DI}])[\p{L}\p{N}_])+|./gsu;
/** The work grows with the square of the edits. Past this the text was replaced, and is shown so. */
const MAX_EDITS = 600;
const MAX_TEXTS = 200;

export function diffWords(before: string, after: string): DiffPart[] {
  const [old, next] = [before.match(WORD) ?? [], after.match(WORD) ?? []];
  const changes = diffArrays<string>(old, next, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, added: false, removed: true },
    { value: next, added: true, removed: false },
  ];
  const parts: DiffPart[] = [];
  const pending = { removed: '', added: '' };
  const flush = (): void => {
    for (const change of ['removed', 'added'] as const) {
      if (pending[change]) parts.push({ change, text: pending[change] });
      pending[change] = '';
    }
  };
  for (const [index, { value, added, removed }] of changes.entries()) {
    const text = value.join('');
    // A space that two rewritten words happen to share would cut a sentence into confetti.
    const isGap = text === ' ' && index > 0 && index < changes.length - 1 && !added && !removed;
    if (removed || isGap) pending.removed += text;
    if (added || isGap) pending.added += text;
    if (added || removed || isGap) continue;
    flush();
    parts.push({ change: 'kept', text });
  }
  flush();
  return parts;
}

function addLeaves(leaves: Map<string, string>, path: string, value: unknown): Map<string, string> {
  const isNested = Array.isArray(value) ? value.some((item) => typeof item === 'object') : isFields(value);
  const entries = isNested ? Object.entries(value as object) : [];
  for (const [key, child] of entries)
    addLeaves(leaves, `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`, child);
  if (entries.length > 0 || value === undefined) return leaves;
  const sorted = Array.isArray(value) && path.endsWith('/required') ? value.toSorted() : value;
  return leaves.set(path, typeof value === 'string' ? value : JSON.stringify(sorted));
}

function textsOf({ name, description, parameters }: StoredDefinition): Map<string, string> {
  return addLeaves(
    new Map([
      ['/name', name],
      ['/description', description],
    ]),
    '/parameters',
    parameters,
  );
}

/** The description, then whatever else differs. A schema that one side does not show is not compared. */
export function diffDefinitions(
  before: StoredDefinition,
  after: StoredDefinition,
): { texts: TextDiff[]; more: number } {
  const isComparable = before.parameters !== undefined && after.parameters !== undefined;
  const [old, next] = [textsOf(before), textsOf(after)];
  const paths = [...new Set([...next.keys(), ...old.keys()])].filter(
    (path) =>
      path === '/description' ||
      (old.get(path) !== next.get(path) && (isComparable || !path.startsWith('/parameters'))),
  );
  const texts = paths
    .slice(0, MAX_TEXTS)
    .map((path) => ({ path, parts: diffWords(old.get(path) ?? '', next.get(path) ?? '') }));
  return { texts, more: paths.length - texts.length };
}
