import { type Access, demand } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import type { Channel } from '@/lib/db/generated/client';

export type ChannelListing = Omit<Channel, 'projectId' | 'sealedSettings'>;

/** Without their settings. A rule's configuration refers to a channel by its `name`, which never changes. */
export function listChannels(access: Access): Promise<ChannelListing[]> {
  return db().channel.findMany({
    where: { projectId: demand(access, 'read-names') },
    omit: { projectId: true, sealedSettings: true },
    orderBy: { name: 'asc' },
  });
}
