import { createHash } from 'node:crypto';
import type { ToolDefinition } from '@/lib/session/types';

function withSortedKeys(key: string, value: unknown): unknown {
  if (Array.isArray(value)) return key === 'required' ? value.toSorted() : value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * SHA-256, in hex, of what the model reads. The order of keys and of `required` does not count, since libraries
 * shuffle them. Every character of a text does, invisible ones too. Hashes are stored, so this must never change.
 */
export function definitionHash({ name, description, parameters }: ToolDefinition): string {
  const canonical = JSON.stringify([name, description, parameters ?? null], withSortedKeys);
  return createHash('sha256').update(canonical).digest('hex');
}
