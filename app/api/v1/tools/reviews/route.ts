import { apiRoute } from '@/lib/access/api-route';
import { reviewSchema, reviewVersions } from '@/lib/tools/review';

export const POST = apiRoute(
  { summary: 'Approve or reject definitions', needs: 'tune', body: reviewSchema },
  ({ access, body }) => reviewVersions(access, body),
);
