import { LRUCache } from 'lru-cache';
import { db } from '@/lib/db/client';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import { redactCredentials } from '@/lib/sensitive/redact';
import { singleton } from '@/lib/singleton';
import type { Access } from './access';

/** A noun and a verb, such as `session.view` or `key.revoke`. */
export type LoggedAction = `${string}.${string}`;

/** `subject` is stored in plain, so it is a key, an id or a name. `detail` is sealed, so it may be what a person typed. */
export async function logAccess(
  { project, actor }: Pick<Access, 'project' | 'actor'>,
  action: LoggedAction,
  subject = '',
  detail?: string,
): Promise<void> {
  const vault = await vaultOf(project.id);
  const sealedDetail = detail ? vault.sealJson('access-log', redactCredentials(detail, secretDigest(vault))) : null;
  await db().accessLogEntry.createMany({
    data: { projectId: project.id, actorKind: actor.kind, actor: actor.name, action, subject, sealedDetail },
  });
}

const recentViews = singleton('recent-views', () => new LRUCache<string, true>({ max: 10_000, ttl: 300_000 }));

/** Each click on a page is a request, so one person's views of one thing make one entry in five minutes. */
export async function logView(access: Access, action: `${string}.view`, subject: string): Promise<void> {
  const view = [access.project.id, access.actor.id, action, subject].join(' ');
  if (recentViews().has(view)) return;
  await logAccess(access, action, subject);
  recentViews().set(view, true);
}

/** An account belongs to no one project, so what happens to it is written in each of its projects. */
export async function logForUser(
  user: { id: string; email: string },
  action: LoggedAction,
  subject: string,
): Promise<void> {
  const memberships = await db().member.findMany({ where: { userId: user.id }, select: { projectId: true } });
  await db().accessLogEntry.createMany({
    data: memberships.map(({ projectId }) => ({ projectId, actorKind: 'user', actor: user.email, action, subject })),
  });
}
