import { randomUUID } from 'node:crypto';
import { db } from '@/lib/db/client';
import { UserError } from '@/lib/user-error';
import type { Access } from './access';
import { newToken, passwordAccount } from './credentials';
import { logAccess } from './log-access';
import { listProjectsOf } from './user-access';

/**
 * For whoever can open the database. Gives the account a new password, which it returns, and takes away its second
 * factor and its logins. With `adminOf`, a project's slug, it also makes an admin of it, with a new account if need be.
 */
export async function recoverAccount(actor: Access['actor'], email: string, adminOf?: string): Promise<string> {
  const project = adminOf === undefined ? null : await db().project.findUnique({ where: { slug: adminOf } });
  if (adminOf !== undefined && !project) {
    const slugs = (await db().project.findMany({ orderBy: { id: 'asc' } })).map(({ slug }) => slug);
    throw new UserError(`There is no project "${adminOf}". There are: ${slugs.join(', ')}.`);
  }
  const known = await db().user.findUnique({ where: { email } });
  if (!known && !project) throw new UserError(`${email} has no account. Add --admin-of PROJECT to create one.`);

  const user = known ?? { id: randomUUID(), email, name: email.slice(0, email.indexOf('@')) };
  const userId = user.id;
  const password = newToken();
  const account = await passwordAccount(userId, password);
  await db().$transaction(async (tx) => {
    await tx.user.upsert({ where: { id: userId }, create: user, update: { twoFactorEnabled: false } });
    await tx.account.deleteMany({ where: { userId, providerId: account.providerId } });
    await tx.account.create({ data: { ...account, userId } });
    await tx.twoFactor.deleteMany({ where: { userId } });
    await tx.verification.deleteMany({ where: { value: userId } });
    await tx.login.deleteMany({ where: { userId } });
    // The counts are stored under hashes, so one account's cannot be picked out.
    await tx.attempt.deleteMany();
    if (!project) return;
    const member = { projectId: project.id, userId };
    const role = 'admin';
    await tx.member.upsert({ where: { projectId_userId: member }, create: { ...member, role }, update: { role } });
  });
  for (const joined of await listProjectsOf(user)) {
    await logAccess(
      { project: joined, actor },
      'account.recover',
      joined.id === project?.id ? `${email} as admin` : email,
    );
  }
  return password;
}
