'use server';

import { refresh } from 'next/cache';
import * as z from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { userIdSchema, userKeyOf } from '@/lib/context/filter';
import { fieldLevelSchema, setFieldLevel } from '@/lib/context/set-level';
import { UNSET } from '@/lib/context/types';
import { type FormResult, handleForm } from '@/lib/views/form';

const levelFormSchema = fieldLevelSchema.extend({
  level: z.preprocess((level) => (level === UNSET ? null : level), fieldLevelSchema.shape.level),
});

export async function setLevelAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'tune');
  return handleForm(form, levelFormSchema, async (input) => {
    await setFieldLevel(access, input);
    refresh();
  });
}

export async function userKeyAction(project: string, form: FormData): Promise<FormResult<string>> {
  const access = await requireAccess(project, 'read-names');
  return handleForm(form, userIdSchema, ({ id }) => userKeyOf(access, id));
}
