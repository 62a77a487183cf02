'use server';

import { newUserSchema } from '@/lib/access/credentials';
import { createFirstAdmin } from '@/lib/access/first-admin';
import { type FormResult, handleForm } from '@/lib/views/form';

/** The token is the authorisation. */
export async function createFirstAdminAction(token: string, form: FormData): Promise<FormResult<void>> {
  return handleForm(form, newUserSchema, (user) => createFirstAdmin(String(token), user));
}
