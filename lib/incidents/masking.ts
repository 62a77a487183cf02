import { secretDigest, type Vault } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import { createMasker, type Masked } from '@/lib/sensitive/mask';
import { redactCredentials } from '@/lib/sensitive/redact';
import type { Session } from '@/lib/session/types';
import type { Mask } from '@/lib/views/session/types';

export function emptySession(agent: string): Session {
  return { id: '', agent, traceIds: [], start: 0, end: 0, spanCount: 0, steps: [], gaps: [] };
}

/** Hides what any of the sessions hides. Each reads the original, since a partly masked value is not recognised. */
export function maskerOfAll(config: RulesConfig, sessions: { mask: Mask }[]): Mask {
  const masks = sessions.length > 0 ? sessions.map(({ mask }) => mask) : [createMasker(emptySession(''), config)];
  return (text) => {
    const changed = masks.map((mask) => mask(text)).filter((masked) => masked !== text);
    if (changed.length < 2) return changed[0] ?? (text as Masked);
    return text.replace(/[\s\S]/g, (unit, at) => (changed.some((one) => one[at] !== unit) ? '•' : unit)) as Masked;
  };
}

/** Masked before it is sealed as well as when it is shown: once a session is erased, nothing knows its secrets. */
export function storable(vault: Vault, mask: Mask, typed: string): string {
  return mask(redactCredentials(typed, secretDigest(vault)));
}
