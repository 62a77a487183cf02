import type { Session } from './types';
import { wholeText } from './whole-text';

/** What each takes besides its text. */
const OVERHEAD = { session: 10_000, trace: 50, step: 50 };

/** For caches. In characters of text, each of which takes about 15 bytes once its lineage is indexed. */
export function sizeOf({ traceIds, steps }: Session): number {
  const base = OVERHEAD.session + OVERHEAD.trace * traceIds.length;
  return steps.reduce((sum, step) => sum + OVERHEAD.step + wholeText(step).length, base);
}
