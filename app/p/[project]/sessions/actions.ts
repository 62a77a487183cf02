'use server';

import * as z from 'zod';
import { logAccess } from '@/lib/access/log-access';
import { requireAccess } from '@/lib/access/page-access';
import { digestId } from '@/lib/sessions/list-sessions';
import { type FormResult, handleForm } from '@/lib/views/form';

export async function digestIdAction(project: string, form: FormData): Promise<FormResult<string | null>> {
  const access = await requireAccess(project, 'read-content');
  return handleForm(form, z.object({ id: z.string().trim() }), async ({ id }) => {
    if (!id) return null;
    const digest = await digestId(access, id);
    await logAccess(access, 'session.search', digest);
    return digest;
  });
}
