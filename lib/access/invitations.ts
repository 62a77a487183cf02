import { db } from '@/lib/db/client';
import type { Invitation, Prisma, Role } from '@/lib/db/generated/client';
import { publicUrl } from '@/lib/public-url';
import { UserError } from '@/lib/user-error';
import { withQuery } from '@/lib/views/paths';
import { type Access, demand, type ProjectRef } from './access';
import { type NewUser, newToken, userRow } from './credentials';
import { hashToken } from './key-access';
import { logAccess } from './log-access';
import { actorOf, PROJECT_REF, type SignedInUser } from './user-access';

const VALID_MS = 7 * 24 * 3_600_000;

export type InvitationListing = Omit<Invitation, 'hash'>;
export type OpenInvitation = Invitation & { project: ProjectRef };

export const invitationPath = (token: string): string => withQuery('/invite', { token });

/** Returns the link, which cannot be read again. It replaces any earlier one for that address. */
export async function invite(access: Access, email: string, role: Role): Promise<string> {
  const projectId = demand(access, 'administer');
  if (await db().member.count({ where: { projectId, user: { email } } })) {
    throw new UserError(`${email} is already a member.`);
  }
  const token = newToken();
  const terms = {
    role,
    hash: hashToken(token),
    invitedBy: access.actor.name,
    expiresAt: new Date(Date.now() + VALID_MS),
  };
  await db().invitation.upsert({
    where: { projectId_email: { projectId, email } },
    create: { projectId, email, ...terms },
    update: terms,
  });
  await logAccess(access, 'invitation.create', `${email} as ${role}`);
  return publicUrl() + invitationPath(token);
}

export function listInvitations(access: Access): Promise<InvitationListing[]> {
  return db().invitation.findMany({
    where: { projectId: demand(access, 'administer'), expiresAt: { gt: new Date() } },
    omit: { hash: true },
    orderBy: { email: 'asc' },
  });
}

export async function revokeInvitation(access: Access, id: string): Promise<void> {
  const where = { projectId: demand(access, 'administer'), id };
  const invitation = await db().invitation.findFirst({ where });
  await db().invitation.deleteMany({ where });
  if (invitation) await logAccess(access, 'invitation.revoke', invitation.email);
}

/** The token is the authorisation. */
export function findInvitation(token: string): Promise<OpenInvitation | null> {
  return db().invitation.findFirst({
    where: { hash: hashToken(token), expiresAt: { gt: new Date() } },
    include: { project: { select: PROJECT_REF } },
  });
}

export async function hasAccount(email: string): Promise<boolean> {
  return (await db().user.count({ where: { email } })) > 0;
}

async function spend(
  token: string,
  email: string,
  userIn: (tx: Prisma.TransactionClient) => Promise<SignedInUser>,
): Promise<ProjectRef> {
  const spent = new UserError('This invitation has been used, replaced or revoked, or it has expired.');
  const invitation = await findInvitation(token);
  if (!invitation) throw spent;
  if (invitation.email !== email) throw new UserError(`This invitation is for ${invitation.email}.`);
  const { hash, project, role } = invitation;
  const user = await db().$transaction(async (tx) => {
    if ((await tx.invitation.deleteMany({ where: { hash } })).count === 0) throw spent;
    const joining = await userIn(tx);
    await tx.member.createMany({ data: { projectId: project.id, userId: joining.id, role }, skipDuplicates: true });
    return joining;
  });
  await logAccess({ project, actor: actorOf(user) }, 'member.join', `as ${role}`);
  return project;
}

export function acceptInvitation(token: string, user: SignedInUser): Promise<ProjectRef> {
  return spend(token, user.email, async () => user);
}

/** An invitation never sets the password of an account that exists. */
export function acceptAsNewUser(token: string, user: NewUser): Promise<ProjectRef> {
  return spend(token, user.email, async (tx) => {
    if (await tx.user.count({ where: { email: user.email } })) {
      throw new UserError('This address has an account. Sign in, then open the link again.');
    }
    return tx.user.create({ data: await userRow(user) });
  });
}
