'use server';

import { refresh } from 'next/cache';
import * as z from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { type ErasurePreview, erase, erasureRequestSchema, previewErasure } from '@/lib/retention/erase';
import type { Periods } from '@/lib/retention/periods';
import { type Losses, previewPeriods, savePeriods } from '@/lib/retention/settings';
import { type FormResult, handleForm } from '@/lib/views/form';

const number = z.coerce.number('Give a number.');
const periodsForm = z.object({
  contentHours: number,
  unit: z.enum(['hours', 'days']).default('hours'),
  recordDays: number,
  confirmed: z.string().optional(),
});

/** Saves at once when nothing is lost by it. Otherwise it answers with what would be, until that is confirmed. */
export async function savePeriodsAction(
  project: string,
  form: FormData,
): Promise<FormResult<(Periods & { losses: Losses }) | undefined>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, periodsForm, async ({ contentHours, unit, recordDays, confirmed }) => {
    const periods = { contentHours: contentHours * (unit === 'days' ? 24 : 1), recordDays };
    const losses = await previewPeriods(access, periods);
    if (!confirmed && losses) return { ...periods, losses };
    await savePeriods(access, periods);
    refresh();
    return undefined;
  });
}

export async function previewErasureAction(project: string, form: FormData): Promise<FormResult<ErasurePreview>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, erasureRequestSchema, (request) => previewErasure(access, request));
}

export async function eraseAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, erasureRequestSchema, async (request) => {
    await erase(access, request);
    refresh();
  });
}
