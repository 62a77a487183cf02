import { apiRoute } from '@/lib/access/api-route';
import { deliveryIdSchema, retryDelivery } from '@/lib/channels/deliveries';

export const POST = apiRoute({ summary: 'Send a notification again', needs: 'administer' }, ({ access, params }) =>
  retryDelivery(access, deliveryIdSchema.parse(params.id)),
);
