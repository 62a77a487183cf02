import { apiRoute } from '@/lib/access/api-route';
import { testChannel } from '@/lib/channels/test-channel';

export const POST = apiRoute({ summary: 'Send a test notification', needs: 'administer' }, ({ access, params }) =>
  testChannel(access, params.id),
);
