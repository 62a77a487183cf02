'use server';

import { notFound } from 'next/navigation';
import { requireAccess } from '@/lib/access/page-access';
import { endReveal, revealSchema, startReveal } from '@/lib/access/reveal';
import { openSession } from '@/lib/analysis/open-session';
import { type FormResult, handleForm } from '@/lib/views/form';

export async function startRevealAction(project: string, key: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'reveal');
  const opened = (await openSession(access, key)) ?? notFound();
  return handleForm(form, revealSchema, ({ reason }) => startReveal(access, opened, reason));
}

export async function endRevealAction(project: string, key: string): Promise<FormResult> {
  await endReveal(await requireAccess(project, 'reveal'), String(key));
  return { ok: true, data: undefined };
}
