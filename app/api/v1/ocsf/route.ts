import { apiRoute } from '@/lib/access/api-route';
import { feedQuerySchema, readFeed } from '@/lib/channels/feed';

export const GET = apiRoute(
  { summary: 'Read the feed of alerts in OCSF', needs: 'read-names', query: feedQuerySchema },
  ({ access, query }) => readFeed(access, query),
);
