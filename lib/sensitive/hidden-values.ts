import { readFields } from '@/lib/lineage/fields';
import type { Session, Step } from '@/lib/session/types';
import { fieldValues, valuesNamed } from './context-values';
import { findKnownValues, splitCopies } from './known-values';
import { nameWordsOf, spellingsOf } from './private-facts';
import { promptValues } from './prompt-values';
import { type Span, unescaped } from './views';

export interface Hidden {
  /** Hidden in any case, spacing or encoding. */
  values: string[];
  /** The words of people's names, hidden only as names are written: Ms Price must not hide every price. */
  nameWords: Set<string>;
}

const isWorthHiding = (value: string): boolean =>
  Buffer.byteLength(value) > 2 && !/^(?:true|false|null|none)$/i.test(value);

/**
 * What a session's masker hides wherever it stands: the prompt's values, and whatever is recognised once, perhaps only
 * by its label.
 */
export function hiddenValues(
  { steps }: Session,
  listed: string[],
  fieldNames: string[],
  recognise: (text: string) => (Span & { kind?: string })[],
): Hidden {
  const userText = steps.map((step) => (step.kind === 'user' && !step.subAgent ? step.text : '')).join('\n');
  const tools = new Set(
    steps.map((step) => (step.kind === 'tool_description' ? step.definition.name : 'tool' in step && step.tool)),
  );
  const fromPrompts = steps
    .flatMap((step) => (step.kind === 'system' ? promptValues(step.text) : []))
    .filter(({ value, isConfidential }) => !tools.has(value) && (isConfidential || !userText.includes(value)))
    .map(({ value }) => value);
  const nameWords = new Set<string>();
  const recognised = steps.flatMap((step) => {
    if (!('text' in step)) return [];
    const { text } = unescaped(step.text);
    const named =
      step.kind === 'system' || step.kind === 'user' ? fieldNames.flatMap((name) => valuesNamed(name, text)) : [];
    // Structure is read before escapes are, since an escaped quote would end its string.
    const structured = step.kind === 'system' ? fieldNames.flatMap((name) => fieldValues(name, step.text)) : [];
    return [
      ...recognise(text).flatMap(({ kind, start, end }) => {
        const value = text.slice(start, end);
        if (kind === 'person-name') for (const word of nameWordsOf(value)) nameWords.add(word);
        return spellingsOf(kind, value);
      }),
      ...named.map(({ start, end }) => text.slice(start, end)),
      ...structured.map(({ start, end }) => unescaped(step.text.slice(start, end)).text),
    ];
  });
  const values = [...new Set([...listed, ...fromPrompts, ...recognised.filter(isWorthHiding)])];
  return { values: [...values, ...piecesOf(values, steps).filter(isWorthHiding)], nameWords };
}

/** The parts of values that a call spreads over several arguments, which a page shows one by one. */
function piecesOf(values: string[], steps: Step[]): string[] {
  if (values.length === 0) return [];
  const find = findKnownValues(values);
  return steps
    .flatMap((step, order) => (step.kind === 'tool_call' ? splitCopies(readFields(step, order), find) : []))
    .flatMap(({ pieces }) => pieces.map(({ field, start, end }) => field.text.slice(start, end)));
}
