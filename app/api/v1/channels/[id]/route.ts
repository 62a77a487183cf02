import { apiRoute, readJson } from '@/lib/access/api-route';
import { channelEditSchema, deleteChannel, updateChannel } from '@/lib/channels/save-channel';

export const PATCH = apiRoute<{ id: string }>('administer', async ({ access, params, request }) =>
  updateChannel(access, params.id, channelEditSchema.parse(await readJson(request))),
);

export const DELETE = apiRoute<{ id: string }>('administer', ({ access, params }) => deleteChannel(access, params.id));
