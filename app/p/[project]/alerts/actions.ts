'use server';

import { refresh } from 'next/cache';
import * as z from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { type ProposedException, proposeExceptions } from '@/lib/alerts/exceptions';
import { alertIdsSchema, triageAlerts, triageSchema } from '@/lib/alerts/triage';
import { type FormResult, handleForm } from '@/lib/views/form';
import { jsonField } from '@/lib/views/schema-fields';

export async function triageAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'triage');
  return handleForm(form, z.object({ triage: jsonField(triageSchema) }), async ({ triage }) => {
    await triageAlerts(access, triage);
    refresh();
  });
}

export async function proposeExceptionsAction(project: string, ids: string[]): Promise<ProposedException[]> {
  return proposeExceptions(await requireAccess(project, 'tune'), alertIdsSchema.parse(ids));
}
