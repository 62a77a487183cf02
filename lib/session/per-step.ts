import { perObject } from '@/lib/collections';
import { textKey } from './text-key';
import type { Session, Step } from './types';

type Kept = Map<string, unknown>;

const memories = new WeakMap<Session, { earlier: Kept; used: Kept }>();

/** Lets the analysis of a growing session start from what the analysis of its earlier state made use of. */
export function carryOver(session: Session, earlier: Session | undefined): void {
  memories.set(session, { earlier: (earlier && memories.get(earlier)?.used) ?? new Map(), used: new Map() });
}

/** Made once for a growing session, and each time for any other. `name` must spell out all that it depends on. */
export function carried<T>(session: Session, name: string, make: () => T): T {
  const memory = memories.get(session);
  if (!memory) return make();
  const key = textKey(name);
  return memory.used.getOrInsertComputed(key, () => memory.earlier.get(key) ?? make()) as T;
}

/**
 * Spares a growing session the work on its old steps. The answer may depend only on the step, the steps before it, the
 * project's settings, and what `name` spells out.
 */
export function perStep<S extends Step, T>(session: Session, name: string, compute: (step: S) => T): (step: S) => T {
  return memories.has(session)
    ? perObject(
        compute,
        carried(session, name, () => new WeakMap<S, T>()),
      )
    : compute;
}
