import { apiRoute } from '@/lib/access/api-route';
import { feedQuerySchema, readFeed } from '@/lib/channels/feed';

export const GET = apiRoute('read-names', ({ access, query }) => readFeed(access, feedQuerySchema.parse(query)));
