import { apiRoute } from '@/lib/access/api-route';
import { listChannels } from '@/lib/channels/list-channels';
import { createChannel, newChannelSchema } from '@/lib/channels/save-channel';

export const GET = apiRoute({ summary: 'List channels', needs: 'read-names' }, async ({ access }) => ({
  items: await listChannels(access),
}));

export const POST = apiRoute(
  { summary: 'Add a channel', needs: 'administer', body: newChannelSchema, status: 201 },
  ({ access, body }) => createChannel(access, body),
);
