import { apiRoute } from '@/lib/access/api-route';
import { sampleSchema, trySample } from '@/lib/tuning/try-sample';

export const POST = apiRoute(
  { summary: 'Try patterns and rules on a sample', needs: 'tune', body: sampleSchema },
  ({ access, body }) => trySample(access, body),
);
