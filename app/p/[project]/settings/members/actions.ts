'use server';

import { refresh } from 'next/cache';
import { redirect } from 'next/navigation';
import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { emailSchema } from '@/lib/access/credentials';
import { invite, revokeInvitation } from '@/lib/access/invitations';
import { setRole } from '@/lib/access/members';
import { requireAccess } from '@/lib/access/page-access';
import { Role } from '@/lib/db/generated/enums';
import { type FormResult, handleForm } from '@/lib/views/form';

const idSchema = z.object({ id: z.string().regex(/^[\w-]+$/) });

export async function inviteAction(project: string, form: FormData): Promise<FormResult<string>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, z.object({ email: emailSchema, role: z.enum(Role) }), async ({ email, role }) => {
    const link = await invite(access, email, role);
    refresh();
    return link;
  });
}

export async function revokeInvitationAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, idSchema, async ({ id }) => {
    await revokeInvitation(access, id);
    refresh();
  });
}

/** An admin who steps down can no longer see this page. */
async function setRoleAndShow(access: Access, id: string, role: Role | null): Promise<void> {
  await setRole(access, id, role);
  refresh();
  if (id === access.actor.id) redirect('/');
}

export async function changeRoleAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, idSchema.extend({ role: z.enum(Role) }), ({ id, role }) => setRoleAndShow(access, id, role));
}

export async function removeMemberAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, idSchema, ({ id }) => setRoleAndShow(access, id, null));
}
