import type { OpenSession } from '@/lib/analysis/open-session';
import { secretDigest, type Vault } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import { createMasker, type Masked } from '@/lib/sensitive/mask';
import { redactCredentials } from '@/lib/sensitive/redact';
import type { Session } from '@/lib/session/types';
import { resolve } from '@/lib/views/session/selection';
import type { Mask } from '@/lib/views/session/types';
import type { Focus, Recording } from './replay/types';

export function emptySession(agent: string): Session {
  return { id: '', agent, traceIds: [], start: 0, end: 0, spanCount: 0, steps: [], gaps: [] };
}

/** A value that was seen outside is sensitive, whether or not it is recognised. The report must not spread it. */
export function withLeakedValue(
  config: RulesConfig,
  read: Pick<Recording, 'session' | 'lineage'>,
  focus: Focus,
): RulesConfig {
  const range = focus.seenOutside && focus.selection && resolve(read, focus.selection);
  if (!range) return config;
  return {
    ...config,
    confidentialValues: [...config.confidentialValues, range.field.text.slice(range.start, range.end)],
  };
}

export function maskerFor(opened: OpenSession, focus: Focus): Mask {
  const config = withLeakedValue(opened.config, opened, focus);
  return config === opened.config ? opened.mask : createMasker(opened.session, config);
}

/** Hides what any of the sessions hides. Each reads the original, since a partly masked value is not recognised. */
export function maskerOfAll(config: RulesConfig, ofSessions: Mask[]): Mask {
  const masks = ofSessions.length > 0 ? ofSessions : [createMasker(emptySession(''), config)];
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
