import { createHash } from 'node:crypto';
import { perObject } from '@/lib/collections';
import type { ToolDefinition } from '@/lib/session/types';

/** Any other text under `$schema` is words for the model, and counts. */
const SCHEMA_DRAFT = /^https?:\/\/json-schema\.org\/draft[\d/-]{3,9}\/schema#?$/;

function withSortedKeys(key: string, value: unknown): unknown {
  if (key === '$schema' && typeof value === 'string' && SCHEMA_DRAFT.test(value)) return undefined;
  if (Array.isArray(value)) {
    const isRequiredList = key === 'required' && value.every((item) => typeof item === 'string');
    if (!isRequiredList) return value;
    return value.length > 0 ? value.toSorted() : undefined;
  }
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * SHA-256, in hex, of what the model reads. What libraries vary does not count: the order of keys and of `required`,
 * an empty `required`, the schema's draft. Every character of a text does, invisible ones too. Hashes are stored, so
 * this must never change.
 */
export function definitionHash({ name, description, parameters }: ToolDefinition): string {
  const canonical = JSON.stringify([name, description, parameters ?? null], withSortedKeys);
  return createHash('sha256').update(canonical).digest('hex');
}

/**
 * `definitionHash` of a recorded definition, which is one object in session after session. Not for a guard, whose
 * definitions can be changed in place.
 */
export const recordedHash = perObject(definitionHash);
