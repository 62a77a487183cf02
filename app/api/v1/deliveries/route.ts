import { apiRoute } from '@/lib/access/api-route';
import { pageAnswer } from '@/lib/api/answers';
import { deliveryFilterSchema, listDeliveries } from '@/lib/channels/deliveries';

export const GET = apiRoute(
  {
    summary: 'List notifications and their attempts',
    needs: 'read-names',
    query: deliveryFilterSchema,
    answer: pageAnswer(),
  },
  ({ access, query }) => listDeliveries(access, query),
);
