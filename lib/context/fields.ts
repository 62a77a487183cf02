import { LRUCache } from 'lru-cache';
import { compareText } from '@/lib/collections';
import { type AgentConfig, entryOf } from '@/lib/rules/config';
import { plainLabel, plainName } from '@/lib/sensitive/plain-name';
import { inferValues } from '@/lib/sensitive/prompt-fields/infer';
import { perStep } from '@/lib/session/per-step';
import {
  CONTEXT_LEVELS,
  type ContextField,
  type ContextLevel,
  type MessageStep,
  type Session,
} from '@/lib/session/types';
import type { AuditedField, FieldChange } from './types';

/** The sender calls it a name, so it may have spaces and capitals. An address or an id in it is still a value. */
function storableName(name: string): string {
  const joined = name.replaceAll(' ', '_');
  return plainName(joined) === joined ? plainLabel(name) : plainName(name);
}

/** An agent declares the same few names at every turn. */
const storableNames = new LRUCache<string, string>({
  maxSize: 200_000,
  sizeCalculation: (_, name) => name.length + 20,
  memoMethod: storableName,
});

export const declaredName = (name: string): string => storableNames.memo(name);

/** A field without a level may be anything, so it ranks above a public one. */
export const rankOf = (level?: ContextLevel): number => (level ? CONTEXT_LEVELS.indexOf(level) : 0.5);

const exposureOf = ({ level, inPrompt }: AuditedField): number =>
  rankOf(level) + (inPrompt ? CONTEXT_LEVELS.length : 0);

/** In one order, so that equal sets are equal lists. Of two entries for one name, the more exposed one wins. */
function distinct(fields: AuditedField[]): AuditedField[] {
  const byName = new Map<string, AuditedField>();
  for (const field of fields) {
    const known = byName.get(field.name);
    if (!known || exposureOf(field) > exposureOf(known)) byName.set(field.name, field);
  }
  return [...byName.values()].sort((a, b) => compareText(a.segment, b.segment) || compareText(a.name, b.name));
}

function declaredFields(fields: ContextField[]): AuditedField[] {
  return distinct(
    fields.map(({ name, segment, source, level, inPrompt }) => ({
      name: declaredName(name),
      segment: segment ? declaredName(segment) : 'context',
      source: source && declaredName(source),
      level,
      inPrompt,
      inferred: false,
    })),
  );
}

const isSame = (a: ContextField, b?: ContextField): boolean =>
  a.name === b?.name &&
  a.segment === b.segment &&
  a.source === b.source &&
  a.level === b.level &&
  a.inPrompt === b.inPrompt;

/** `declaredFields`, but a declaration that repeats the one before gives the very same list, which spares comparing. */
export function sharingRepeats(): typeof declaredFields {
  let [before, audited]: [ContextField[], AuditedField[]] = [[], []];
  return (fields) => {
    if (fields.length !== before.length || !fields.every((field, at) => isSame(field, before[at])))
      [before, audited] = [fields, declaredFields(fields)];
    return audited;
  };
}

export function inferredFields(session: Session, prompts: MessageStep[]): AuditedField[] {
  return distinct(
    prompts.flatMap(
      perStep(session, 'inferred fields', ({ text }) =>
        inferValues(text).map(({ name, segment = 'system-prompt' }) => ({
          name: plainLabel(name),
          segment,
          source: 'system-prompt',
          inPrompt: true,
          inferred: true,
        })),
      ),
    ),
  );
}

/** An admin's level replaces the sender's. */
export function withLevels(fields: AuditedField[], { contextLevels }: AgentConfig): AuditedField[] {
  return fields.map((field) => ({ ...field, level: entryOf(contextLevels, field.name) ?? field.level }));
}

function changeOf(before: AuditedField | undefined, after: AuditedField): FieldChange['change'] | undefined {
  if (before?.inPrompt !== after.inPrompt) return after.inPrompt ? 'entered' : 'withheld';
  if (before.level !== after.level) return 'level';
  return before.source === after.source ? undefined : 'source';
}

export function changesBetween(before: AuditedField[], after: AuditedField[]): FieldChange[] {
  if (before === after) return [];
  const earlier = new Map(before.map((field) => [field.name, field]));
  const changes = after.flatMap((field) => {
    const change = changeOf(earlier.get(field.name), field);
    earlier.delete(field.name);
    return change ? [{ field: field.name, change }] : [];
  });
  const left = [...earlier.values()].filter(({ inPrompt }) => inPrompt);
  return changes.concat(left.map(({ name }) => ({ field: name, change: 'left' })));
}
