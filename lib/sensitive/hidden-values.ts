import { groupBy } from '@/lib/collections';
import { readFields } from '@/lib/lineage/fields';
import { perStep } from '@/lib/session/per-step';
import type { MessageStep, Session, Step } from '@/lib/session/types';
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

export type Recogniser = (text: string) => (Span & { kind?: string })[];

const isWorthHiding = (value: string): boolean =>
  Buffer.byteLength(value) > 2 && !/^(?:true|false|null|none)$/i.test(value);

/**
 * What a session's masker hides wherever it stands: the prompt's values, and whatever is recognised once, perhaps only
 * by its label.
 */
export function hiddenValues(session: Session, listed: string[], fieldNames: string[], recognise: Recogniser): Hidden {
  const { steps } = session;
  const tools = new Set(
    steps.map((step) => (step.kind === 'tool_description' ? step.definition.name : 'tool' in step && step.tool)),
  );
  const isSaidByUser = (value: string): boolean =>
    steps.some((step) => step.kind === 'user' && !step.subAgent && step.text.includes(value));
  const inPrompts = steps
    .filter((step): step is MessageStep => step.kind === 'system')
    .flatMap(perStep(session, 'prompt values', ({ text }) => promptValues(text)));
  const fromPrompts = [...groupBy(inPrompts, ({ value }) => value)]
    .filter(([value, same]) => !tools.has(value) && (same.some((one) => one.isConfidential) || !isSaidByUser(value)))
    .map(([value]) => value);
  const recognised = steps.flatMap(
    perStep(session, `hidden ${JSON.stringify(fieldNames)}`, (step) => recognisedIn(step, fieldNames, recognise)),
  );
  const spellings = recognised.flatMap(({ kind, value }) => spellingsOf(kind, value)).filter(isWorthHiding);
  const values = [...new Set([...listed, ...fromPrompts, ...spellings])];
  return {
    values: [...values, ...piecesOf(values, session).filter(isWorthHiding)],
    nameWords: new Set(recognised.flatMap(({ kind, value }) => (kind === 'person-name' ? nameWordsOf(value) : []))),
  };
}

function recognisedIn(step: Step, fieldNames: string[], recognise: Recogniser): { kind?: string; value: string }[] {
  if (!('text' in step)) return [];
  const { text } = unescaped(step.text);
  const named =
    step.kind === 'system' || step.kind === 'user' ? fieldNames.flatMap((name) => valuesNamed(name, text)) : [];
  // Structure is read before escapes are, since an escaped quote would end its string.
  const structured = step.kind === 'system' ? fieldNames.flatMap((name) => fieldValues(name, step.text)) : [];
  return [
    ...recognise(text).map(({ kind, start, end }) => ({ kind, value: text.slice(start, end) })),
    ...named.map(({ start, end }) => ({ value: text.slice(start, end) })),
    ...structured.map(({ start, end }) => ({ value: unescaped(step.text.slice(start, end)).text })),
  ];
}

/** The parts of values that a call spreads over several arguments, which a page shows one by one. */
function piecesOf(values: string[], session: Session): string[] {
  if (values.length === 0) return [];
  const find = findKnownValues(values);
  const fieldsOf = perStep(session, 'arguments', (call) => readFields(call, 0));
  const piecesIn = perStep(session, `pieces ${JSON.stringify(values)}`, (call) => splitCopies(fieldsOf(call), find));
  return session.steps
    .flatMap((step) => (step.kind === 'tool_call' ? piecesIn(step) : []))
    .flatMap(({ pieces }) => pieces.map(({ field, start, end }) => field.text.slice(start, end)));
}
