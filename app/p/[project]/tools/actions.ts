'use server';

import { refresh } from 'next/cache';
import { redirect } from 'next/navigation';
import * as z from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { toolsPath } from '@/lib/tools/paths';
import { forgetTool, reviewSchema, reviewVersions } from '@/lib/tools/review';
import { policyInputSchema, savePolicy, setSuspended } from '@/lib/tools/tool-policies';
import { toolRefSchema } from '@/lib/tools/types';
import { type FormResult, handleForm } from '@/lib/views/form';
import { jsonField } from '@/lib/views/schema-fields';

const ref = jsonField(toolRefSchema);

export async function reviewAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'tune');
  return handleForm(form, reviewSchema.extend({ versions: jsonField(reviewSchema.shape.versions) }), async (review) => {
    await reviewVersions(access, review);
    refresh();
  });
}

export async function savePolicyAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, z.object({ ref, policy: jsonField(policyInputSchema) }), async (input) => {
    await savePolicy(access, input.ref, input.policy);
    refresh();
  });
}

export async function suspendAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, z.object({ ref, suspended: z.stringbool() }), async (input) => {
    await setSuspended(access, input.ref, input.suspended);
    refresh();
  });
}

export async function forgetAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, z.object({ ref }), async (input) => {
    await forgetTool(access, input.ref);
    redirect(toolsPath(project));
  });
}
