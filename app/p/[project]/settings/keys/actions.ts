'use server';

import { refresh } from 'next/cache';
import * as z from 'zod';
import { createKey, revokeKey } from '@/lib/access/api-keys';
import { nameSchema } from '@/lib/access/credentials';
import { requireAccess } from '@/lib/access/page-access';
import { KeyScope } from '@/lib/db/generated/enums';
import { type FormResult, handleForm } from '@/lib/views/form';

const newKeySchema = z.object({ name: nameSchema('Give the key a name.', 100), scope: z.enum(KeyScope) });

export async function createKeyAction(project: string, form: FormData): Promise<FormResult<string>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, newKeySchema, async ({ name, scope }) => {
    const key = await createKey(access, name, [scope]);
    refresh();
    return key;
  });
}

export async function revokeKeyAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, z.object({ id: z.uuid() }), async ({ id }) => {
    await revokeKey(access, id);
    refresh();
  });
}
