import { apiRoute } from '@/lib/access/api-route';
import { deliveryFilterSchema, listDeliveries } from '@/lib/channels/deliveries';

export const GET = apiRoute('read-names', ({ access, query }) =>
  listDeliveries(access, deliveryFilterSchema.parse(query)),
);
