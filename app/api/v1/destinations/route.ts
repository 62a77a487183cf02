import { apiRoute } from '@/lib/access/api-route';
import { destinationsQuery, listDestinations } from '@/lib/monitors/list-destinations';

export const GET = apiRoute('read-names', ({ access, query }) =>
  listDestinations(access, destinationsQuery.parse(query)),
);
