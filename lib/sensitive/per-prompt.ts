import { LRUCache } from 'lru-cache';

/** Keeps what was read from the latest prompts, since every session of an agent repeats its own. */
export function perPrompt<T extends object>(read: (prompt: string) => T): (prompt: string) => T {
  const recent = new LRUCache<string, T>({
    maxSize: 2 ** 21,
    sizeCalculation: (_, prompt) => prompt.length + 500,
    memoMethod: read,
  });
  return (prompt) => recent.memo(prompt);
}
