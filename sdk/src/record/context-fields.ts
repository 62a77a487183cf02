import * as z from 'zod';
import { type AgentConfig, entryOf } from '@/lib/rules/config';
import { BY_TRUST } from '@/lib/rules/leaks/context-over-trust';
import { CONTEXT_LEVELS, type ContextField, type ContextLevel } from '@/lib/session/types';
import type { Fields, Turn, View } from '../types';
import { findValues } from './declared-values';

/** One or two ASCII characters are part of any text. */
const MIN_BYTES = 3;

const fieldsSchema = z.record(
  z.string().regex(/^[\w.-]{1,100}$/, 'A name takes up to 100 ASCII letters, digits, dots, hyphens and underscores'),
  z.object({ source: z.string(), level: z.enum(CONTEXT_LEVELS), segment: z.string().optional() }),
);

export const isAtMost = (level: ContextLevel, limit: ContextLevel): boolean =>
  CONTEXT_LEVELS.indexOf(level) <= CONTEXT_LEVELS.indexOf(limit);

function textsOf(value: unknown): string[] {
  if (value instanceof Date) return [value.toISOString()];
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsOf);
  const text = ['string', 'number', 'bigint'].includes(typeof value) ? String(value).trim() : '';
  return Buffer.byteLength(text) >= MIN_BYTES ? [text] : [];
}

export interface DeclaredField extends ContextField {
  level: ContextLevel;
  value: unknown;
  /** What to look for in a text: the value, or each leaf of it. */
  texts: string[];
}

/** An admin's level replaces the declared one, as it does on the server. */
export function readContext(fields: Fields, { contextLevels }: AgentConfig): DeclaredField[] {
  const { data, error } = fieldsSchema.safeParse(fields);
  if (error) throw new TypeError(`The context is not valid.\n${z.prettifyError(error)}`);
  return Object.entries(data).map(([name, field]) => {
    const value = fields[name]?.value;
    const level = entryOf(contextLevels, name) ?? field.level;
    return { name, ...field, level, value, texts: textsOf(value), inPrompt: false };
  });
}

export function viewOf(fields: DeclaredField[], reader: Parameters<Turn['view']>[0]): View<Fields> {
  const view = {};
  for (const field of fields) {
    if (!isAtMost(field.level, reader === 'prompt' ? 'confidential' : BY_TRUST[reader])) continue;
    const get = (): unknown => {
      field.inPrompt ||= reader === 'prompt';
      return field.value;
    };
    Object.defineProperty(view, field.name, { get, enumerable: true });
  }
  return view;
}

/** Notes which fields a prompt holds. Throws if one of them is secret. */
export function notePrompt(fields: DeclaredField[], prompt: string): void {
  const unseen = fields.filter(({ inPrompt }) => !inPrompt);
  if (unseen.length === 0) return;
  const found = new Set(findValues(unseen.flatMap(({ texts }) => texts))(prompt).map(({ value }) => value));
  for (const field of unseen.filter(({ texts }) => texts.some((text) => found.has(text)))) {
    if (field.level === 'secret') throw new Error(`The system prompt holds the secret context field ${field.name}.`);
    field.inPrompt = true;
  }
}

export function namesOnly(fields: DeclaredField[]): ContextField[] {
  return fields.map(({ name, segment, source, level, inPrompt }) => ({ name, segment, source, level, inPrompt }));
}
