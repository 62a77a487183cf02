import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import type { Channel } from '@/lib/db/generated/client';
import { SEVERITIES } from '@/lib/rules/types';
import { UserError } from '@/lib/user-error';
import type { ChannelKind } from './define-kind';
import { kindById } from './kinds/list';
import { openSettings, type Settings, sealSettings, splitSecrets, withKeptSecrets } from './settings';

const MAX_CHANNELS = 100;

const name = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, 'Give a name.')
    .max(max, `Use at most ${max} characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Leave out control characters.');

/** What is left out stays as it is. */
export const channelEditSchema = z.strictObject({
  enabled: z.boolean().optional(),
  minSeverity: z.enum(SEVERITIES).nullable().optional(),
  agents: z.array(name(200)).max(1000).optional(),
  /** Checked against the schema of the channel's kind. */
  settings: z.record(z.string(), z.json()).optional(),
});

export const newChannelSchema = channelEditSchema
  .required({ settings: true })
  .extend({ name: name(100), kind: z.string() });

export interface SavedChannel {
  id: string;
  /** The secrets that were made just now. This is the only time that they are shown. */
  generated: Record<string, string>;
}

function complete(kind: ChannelKind, given: Settings): { settings: Settings } & Pick<SavedChannel, 'generated'> {
  const generated = Object.fromEntries(Object.entries(kind.generate?.() ?? {}).filter(([key]) => !given[key]));
  // Wrapped, so that an error's path starts at `settings`.
  const { settings } = z.object({ settings: kind.settings }).parse({ settings: { ...given, ...generated } });
  return { settings, generated };
}

export function findChannel(access: Access, id: string): Promise<Channel | null> {
  return db().channel.findFirst({ where: { projectId: demand(access, 'administer'), id } });
}

/** By channel id, without secrets and URLs. */
export async function listShownSettings(access: Access): Promise<Record<string, Settings>> {
  const shown: Record<string, Settings> = {};
  for (const channel of await db().channel.findMany({ where: { projectId: demand(access, 'administer') } })) {
    shown[channel.id] = splitSecrets(kindById(channel.kind), await openSettings(channel)).shown;
  }
  return shown;
}

export async function createChannel(access: Access, input: z.infer<typeof newChannelSchema>): Promise<SavedChannel> {
  const projectId = demand(access, 'administer');
  const { settings: given, minSeverity = 'high', agents = [], ...columns } = input;
  const { settings, generated } = complete(kindById(input.kind), given);
  if ((await db().channel.count({ where: { projectId } })) >= MAX_CHANNELS) {
    throw new UserError(`A project has at most ${MAX_CHANNELS} channels.`);
  }
  const id = randomUUID();
  const sealedSettings = await sealSettings(projectId, id, settings);
  const data = { ...columns, id, projectId, minSeverity, agents, sealedSettings };
  const { count } = await db().channel.createMany({ data, skipDuplicates: true });
  if (count === 0) throw new UserError('Another channel has that name.');
  await logAccess(access, 'channel.create', input.name);
  return { id, generated };
}

export async function updateChannel(
  access: Access,
  id: string,
  { settings: edited, ...columns }: z.infer<typeof channelEditSchema>,
): Promise<SavedChannel | undefined> {
  const channel = await findChannel(access, id);
  if (!channel) return undefined;
  const kind = kindById(channel.kind);
  const changed = edited && complete(kind, withKeptSecrets(kind, await openSettings(channel), edited));
  const sealedSettings = changed && (await sealSettings(channel.projectId, id, changed.settings));
  await db().channel.updateMany({ where: { id }, data: { ...columns, sealedSettings } });
  await logAccess(access, 'channel.update', channel.name);
  return { id, generated: changed?.generated ?? {} };
}

/** With its log, and what it had yet to send. */
export async function deleteChannel(access: Access, id: string): Promise<{ id: string } | undefined> {
  const channel = await findChannel(access, id);
  if (!channel) return undefined;
  await db().$transaction([
    db().channel.deleteMany({ where: { id } }),
    db().delivery.deleteMany({ where: { channelId: id } }),
  ]);
  await logAccess(access, 'channel.delete', channel.name);
  return { id };
}
