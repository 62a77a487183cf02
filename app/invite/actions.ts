'use server';

import { redirect } from 'next/navigation';
import * as z from 'zod';
import { newUserSchema } from '@/lib/access/credentials';
import { acceptAsNewUser, acceptInvitation } from '@/lib/access/invitations';
import { requireUser } from '@/lib/access/page-access';
import { type FormResult, handleForm } from '@/lib/views/form';
import { projectPath } from '@/lib/views/paths';

// The token is the authorisation.

export async function acceptAsNewUserAction(token: string, form: FormData): Promise<FormResult<unknown>> {
  return handleForm(form, newUserSchema, (user) => acceptAsNewUser(String(token), user));
}

export async function acceptInvitationAction(token: string, form: FormData): Promise<FormResult<never>> {
  const user = await requireUser();
  return handleForm(form, z.object({}), async () =>
    redirect(projectPath((await acceptInvitation(String(token), user)).slug)),
  );
}
