import { db } from '@/lib/db/client';
import { UserError } from '@/lib/user-error';
import { type NewUser, newToken, userRow } from './credentials';
import { hashToken } from './key-access';
import { logForUser } from './log-access';

export async function hasUsers(): Promise<boolean> {
  return Boolean(await db().user.findFirst({ select: { id: true } }));
}

/** Replaces any earlier token. Returns nothing once there is a user. */
export async function issueSetupToken(): Promise<string | undefined> {
  if (await hasUsers()) return undefined;
  const token = newToken();
  await db().instance.updateMany({ data: { setupTokenHash: hashToken(token) } });
  return token;
}

export async function isSetupToken(token: string): Promise<boolean> {
  return (await db().instance.count({ where: { setupTokenHash: hashToken(token) } })) > 0;
}

/** Spends the token. */
export async function createFirstAdmin(token: string, admin: NewUser): Promise<void> {
  const spent = new UserError('This setup link has been used or replaced. Restart the server for a new one.');
  if (!(await isSetupToken(token))) throw spent;
  const row = await userRow(admin);
  await db().$transaction(async (tx) => {
    const { count } = await tx.instance.updateMany({
      where: { setupTokenHash: hashToken(token) },
      data: { setupTokenHash: null },
    });
    if (count === 0 || (await tx.user.count()) > 0) throw spent;
    const projects = await tx.project.findMany({ select: { id: true } });
    const memberships = projects.map((project) => ({ projectId: project.id, role: 'admin' as const }));
    await tx.user.create({ data: { ...row, memberships: { create: memberships } } });
  });
  await logForUser(row, 'member.join', 'as the first admin');
}
