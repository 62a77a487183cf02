import * as z from 'zod';
import type { OpenSession } from '@/lib/analysis/open-session';
import { db } from '@/lib/db/client';
import { revealed } from '@/lib/sensitive/mask';
import { type Access, can, demand } from './access';
import { logAccess } from './log-access';

const REVEAL_MS = 15 * 60_000;

export const revealSchema = z.object({
  reason: z
    .string('Say why you need to see it.')
    .trim()
    .min(3, 'Say why you need to see it.')
    .max(500, 'Use at most 500 characters.')
    .describe('Goes in the access log'),
});

/** The session with its masks off. The reason is logged before anything is shown. */
export async function reveal(access: Access, opened: OpenSession, reason: string): Promise<OpenSession> {
  demand(access, 'reveal');
  await logAccess(access, 'session.reveal', opened.key, opened.mask(reason));
  return { ...opened, mask: revealed };
}

/** Keeps the session's pages unmasked for this person, for a quarter of an hour. */
export async function startReveal(access: Access, opened: OpenSession, reason: string): Promise<void> {
  await reveal(access, opened, reason);
  const own = { userId: access.actor.id, sessionKey: opened.key };
  await db().reveal.deleteMany({ where: { OR: [own, { expiresAt: { lt: new Date() } }] } });
  await db().reveal.createMany({ data: { ...own, expiresAt: new Date(Date.now() + REVEAL_MS) }, skipDuplicates: true });
}

export async function endReveal(access: Access, sessionKey: string): Promise<void> {
  await db().reveal.deleteMany({ where: { userId: access.actor.id, sessionKey } });
}

/** The session as this person may see it now. `until` is set while it is revealed. */
export async function withReveal(access: Access, opened: OpenSession): Promise<{ opened: OpenSession; until?: Date }> {
  const where = { userId: access.actor.id, sessionKey: opened.key, expiresAt: { gt: new Date() } };
  const running = can(access, 'reveal') && (await db().reveal.findFirst({ where }));
  return running ? { opened: { ...opened, mask: revealed }, until: running.expiresAt } : { opened };
}
