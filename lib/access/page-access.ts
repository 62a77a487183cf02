import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import { type Access, can, type Permission } from './access';
import { loginPath } from './next-path';
import { PATH_HEADER } from './origins';
import { accessForUser, type SignedInUser, userOf } from './user-access';

export const currentUser = cache(async (): Promise<SignedInUser | undefined> => userOf(await headers()));

export async function requireUser(): Promise<SignedInUser> {
  return (await currentUser()) ?? redirect(loginPath((await headers()).get(PATH_HEADER)));
}

const currentAccess = cache(async (slug: string) => accessForUser(await requireUser(), slug));

/** For every page and server action. A project that the user may not see looks like one that does not exist. */
export async function requireAccess(projectSlug: string, permission: Permission): Promise<Access> {
  const access = await currentAccess(projectSlug);
  return access && can(access, permission) ? access : notFound();
}
