import { apiRoute } from '@/lib/access/api-route';
import { channelEditSchema, deleteChannel, updateChannel } from '@/lib/channels/save-channel';

export const PATCH = apiRoute(
  { summary: 'Change a channel', needs: 'administer', body: channelEditSchema },
  ({ access, params, body }) => updateChannel(access, params.id, body),
);

export const DELETE = apiRoute({ summary: 'Delete a channel', needs: 'administer' }, ({ access, params }) =>
  deleteChannel(access, params.id),
);
