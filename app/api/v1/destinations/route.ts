import { apiRoute } from '@/lib/access/api-route';
import { destinationsQuery, listDestinations } from '@/lib/monitors/list-destinations';

export const GET = apiRoute(
  { summary: 'List the destinations that tools have reached', needs: 'read-names', query: destinationsQuery },
  ({ access, query }) => listDestinations(access, query),
);
