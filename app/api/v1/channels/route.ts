import { apiRoute, readJson } from '@/lib/access/api-route';
import { listChannels } from '@/lib/channels/list-channels';
import { createChannel, newChannelSchema } from '@/lib/channels/save-channel';

export const GET = apiRoute('read-names', async ({ access }) => ({ items: await listChannels(access) }));

export const POST = apiRoute('administer', async ({ access, request }) =>
  Response.json(await createChannel(access, newChannelSchema.parse(await readJson(request))), { status: 201 }),
);
