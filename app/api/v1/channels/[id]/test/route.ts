import { apiRoute } from '@/lib/access/api-route';
import { testChannel } from '@/lib/channels/test-channel';

export const POST = apiRoute<{ id: string }>('administer', ({ access, params }) => testChannel(access, params.id));
