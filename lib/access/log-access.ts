import { db } from '@/lib/db/client';
import { secretDigest, vaultOf } from '@/lib/keys/vault';
import { redactCredentials } from '@/lib/sensitive/redact';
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
