import { db } from '@/lib/db/client';
import { type Access, type ProjectRef, ROLE_PERMISSIONS } from './access';
import { auth } from './auth';

export interface SignedInUser {
  id: string;
  name: string;
  email: string;
}

export const PROJECT_REF = { id: true, slug: true, name: true } as const;

export async function userOf(headers: Headers): Promise<SignedInUser | undefined> {
  const user = (await (await auth()).api.getSession({ headers }))?.user;
  return user && { id: user.id, name: user.name, email: user.email };
}

export const actorOf = ({ id, email }: SignedInUser): Access['actor'] => ({ kind: 'user', id, name: email });

export async function accessForUser(user: SignedInUser, slug: string): Promise<Access | undefined> {
  if (!/^[\w-]+$/.test(slug)) return undefined;
  const member = await db().member.findFirst({
    where: { userId: user.id, project: { slug } },
    select: { role: true, project: { select: PROJECT_REF } },
  });
  if (!member) return undefined;
  return { project: member.project, actor: actorOf(user), permissions: ROLE_PERMISSIONS[member.role] };
}

export function listProjectsOf(user: SignedInUser): Promise<ProjectRef[]> {
  return db().project.findMany({
    where: { members: { some: { userId: user.id } } },
    select: PROJECT_REF,
    orderBy: { id: 'asc' },
  });
}

export interface SignInMethods {
  password: boolean;
  twoFactor: boolean;
  singleSignOn: boolean;
}

export async function signInMethodsOf({ id }: SignedInUser): Promise<SignInMethods> {
  const { twoFactorEnabled, accounts } = await db().user.findUniqueOrThrow({
    where: { id },
    select: { twoFactorEnabled: true, accounts: { select: { providerId: true } } },
  });
  const has = (provider: string): boolean => accounts.some(({ providerId }) => providerId === provider);
  return { password: has('credential'), twoFactor: twoFactorEnabled, singleSignOn: has('oidc') };
}
