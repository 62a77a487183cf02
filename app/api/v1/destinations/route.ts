import { apiRoute } from '@/lib/access/api-route';
import { listAnswer } from '@/lib/api/answers';
import { destinationSchema, destinationsQuery, listDestinations } from '@/lib/monitors/list-destinations';

export const GET = apiRoute(
  {
    summary: 'List the destinations that tools have reached',
    needs: 'read-names',
    query: destinationsQuery,
    answer: listAnswer(destinationSchema),
  },
  ({ access, query }) => listDestinations(access, query),
);
