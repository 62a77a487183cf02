import type { Vault } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import { createMasker, type Masked } from '@/lib/sensitive/mask';
import type { Session } from '@/lib/session/types';

/** What a list shows of a session. Masked before it is sealed, because only the whole session knows what to mask. */
export interface SessionSummary {
  id: Masked;
  userId?: Masked;
  /** The start of the first user message. */
  opening: Masked;
}

const SHOWN_LENGTH = 200;
/** Longer than what is shown, so that a value is never cut before it is recognised. */
const MASKED_LENGTH = 2400;

export function sealSummary(vault: Vault, key: string, session: Session, config: RulesConfig): Buffer {
  const mask = createMasker(session, config);
  const show = (text: string): Masked => mask(text.slice(0, MASKED_LENGTH)).slice(0, SHOWN_LENGTH) as Masked;
  const opening = session.steps.find((step) => step.kind === 'user');
  const summary: SessionSummary = {
    id: show(session.id),
    userId: session.userId ? show(session.userId) : undefined,
    opening: show(opening?.kind === 'user' ? opening.text : ''),
  };
  return vault.sealJson(`summary/${key}`, summary);
}

export function withoutOpening(vault: Vault, key: string, sealed: Uint8Array): Buffer {
  return vault.sealJson(`summary/${key}`, { ...vault.openJson<SessionSummary>(`summary/${key}`, sealed), opening: '' });
}

const NO_SESSION: Session = { id: '', agent: '', traceIds: [], start: 0, end: 0, spanCount: 0, steps: [], gaps: [] };

/** Masks again, for the patterns and values that were added since. */
export function summaryOpener(vault: Vault, config: RulesConfig): (key: string, sealed: Uint8Array) => SessionSummary {
  const mask = createMasker(NO_SESSION, config);
  return (key, sealed) => {
    const { id, userId, opening } = vault.openJson<SessionSummary>(`summary/${key}`, sealed);
    return { id: mask(id), userId: userId && mask(userId), opening: mask(opening) };
  };
}
