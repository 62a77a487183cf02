import { db } from '@/lib/db/client';
import type { Role } from '@/lib/db/generated/enums';
import { UserError } from '@/lib/user-error';
import { type Access, demand } from './access';
import { logAccess } from './log-access';

export interface MemberListing {
  id: string;
  name: string;
  email: string;
  role: Role;
  twoFactor: boolean;
  hasPassword: boolean;
}

export async function listMembers(access: Access): Promise<MemberListing[]> {
  const members = await db().member.findMany({
    where: { projectId: demand(access, 'administer') },
    include: { user: { include: { accounts: { where: { providerId: 'credential' }, select: { id: true } } } } },
    orderBy: { user: { email: 'asc' } },
  });
  return members.map(({ role, user: { id, name, email, twoFactorEnabled, accounts } }) => ({
    id,
    name,
    email,
    role,
    twoFactor: twoFactorEnabled,
    hasPassword: accounts.length > 0,
  }));
}

/** A role of `null` removes the member. Either holds from their next request. */
export async function setRole(access: Access, userId: string, role: Role | null): Promise<void> {
  const projectId = demand(access, 'administer');
  const email = await db().$transaction(async (tx) => {
    // Two admins must not each remove the other.
    await tx.$executeRaw`SELECT FROM members WHERE project_id = ${projectId} ORDER BY user_id FOR UPDATE`;
    const where = { projectId_userId: { projectId, userId } };
    const member = await tx.member.findUnique({ where, select: { user: { select: { email: true } } } });
    if (!member) throw new UserError('That person is no longer a member.');
    await (role ? tx.member.update({ where, data: { role } }) : tx.member.delete({ where }));
    if ((await tx.member.count({ where: { projectId, role: 'admin' } })) === 0) {
      throw new UserError('A project needs an admin. Make someone else one first.');
    }
    // They hold those links, and could come back through one.
    if (role !== 'admin') await tx.invitation.deleteMany({ where: { projectId, invitedBy: member.user.email } });
    return member.user.email;
  });
  await logAccess(access, role ? 'member.change' : 'member.remove', role ? `${email} as ${role}` : email);
}
