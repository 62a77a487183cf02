'use server';

import { z } from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { digestId } from '@/lib/sessions/list-sessions';
import { type FormResult, handleForm } from '@/lib/views/form';

export async function digestIdAction(project: string, form: FormData): Promise<FormResult<string | null>> {
  const access = await requireAccess(project, 'read-content');
  return handleForm(form, z.object({ id: z.string().trim() }), async ({ id }) => (id ? digestId(access, id) : null));
}
