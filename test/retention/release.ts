import { join } from 'node:path';
import { ROOT } from '../support/server';

/** Each release has three files here, which `npm run fixture` writes. */
export const RELEASES = join(ROOT, 'test/fixtures/release');
export const filesOf = (version: string) => ({
  backup: join(RELEASES, `${version}.backup.gz`),
  key: join(RELEASES, `${version}.key`),
  answers: join(RELEASES, `${version}.json`),
});

/** Leaves out what depends on the day or on a release's wording. */
export function pick(value: unknown, names: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => pick(item, names));
  if (!value || typeof value !== 'object') return value;
  const kept = Object.entries(value).filter(([name]) => names.includes(name));
  return Object.fromEntries(kept.map(([name, inner]) => [name, pick(inner, names)]));
}

export interface Answers {
  /** What the API said, by request. */
  api: { method: string; path: string; body?: unknown; status: number; answer: unknown }[];
  /** Texts that were stored sealed, by a page that shows them. */
  pages: Record<string, string>;
}
