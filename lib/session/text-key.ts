import { createHash } from 'node:crypto';

/** V8 hashes a longer string by its length alone, so many of one length would make a Map quadratic. */
const LONGEST_HASHED_STRING = 16_383;

/** A Map key that is equal for equal texts. */
export function textKey<T extends string | undefined>(text: T): T | string {
  if (text === undefined || text.length <= LONGEST_HASHED_STRING) return text;
  return createHash('sha256').update(text, 'utf16le').digest('base64');
}
