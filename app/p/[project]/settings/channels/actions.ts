'use server';

import { refresh } from 'next/cache';
import * as z from 'zod';
import { requireAccess } from '@/lib/access/page-access';
import { deliveryIdSchema, retryDelivery } from '@/lib/channels/deliveries';
import {
  channelEditSchema,
  createChannel,
  deleteChannel,
  newChannelSchema,
  type SavedChannel,
  updateChannel,
} from '@/lib/channels/save-channel';
import { type TestResult, testChannel } from '@/lib/channels/test-channel';
import { type FormResult, handleForm } from '@/lib/views/form';
import { jsonField } from '@/lib/views/schema-fields';

const channelFormSchema = z.object({
  name: z.string().optional(),
  kind: z.string().optional(),
  minSeverity: z.string().transform((value) => (value === 'none' ? null : value)),
  agents: z.string().transform((text) => text.split('\n').filter((line) => line.trim())),
  settings: jsonField(z.unknown()),
});

export async function saveChannelAction(
  project: string,
  id: string | null,
  form: FormData,
): Promise<FormResult<SavedChannel | undefined>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, channelFormSchema, async (input) => {
    const saved = id
      ? await updateChannel(access, z.uuid().parse(id), channelEditSchema.parse(input))
      : await createChannel(access, newChannelSchema.parse(input));
    refresh();
    return saved;
  });
}

export async function enableChannelAction(project: string, id: string, enabled: boolean): Promise<void> {
  await updateChannel(
    await requireAccess(project, 'administer'),
    z.uuid().parse(id),
    channelEditSchema.parse({ enabled }),
  );
  refresh();
}

export async function testChannelAction(project: string, id: string): Promise<FormResult<TestResult | undefined>> {
  const data = await testChannel(await requireAccess(project, 'administer'), z.uuid().parse(id));
  refresh();
  return { ok: true, data };
}

export async function deleteChannelAction(project: string, id: string): Promise<FormResult<void>> {
  await deleteChannel(await requireAccess(project, 'administer'), z.uuid().parse(id));
  refresh();
  return { ok: true, data: undefined };
}

export async function retryDeliveryAction(project: string, form: FormData): Promise<FormResult<void>> {
  const access = await requireAccess(project, 'administer');
  return handleForm(form, z.object({ id: deliveryIdSchema }), async ({ id }) => {
    await retryDelivery(access, id);
    refresh();
  });
}
