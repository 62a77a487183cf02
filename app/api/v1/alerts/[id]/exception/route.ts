import { apiRoute } from '@/lib/access/api-route';
import { proposeExceptions } from '@/lib/alerts/exceptions';

export const GET = apiRoute<{ id: string }>(
  'tune',
  async ({ access, params }) => (await proposeExceptions(access, [params.id]))[0],
);
