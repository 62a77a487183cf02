import { apiRoute } from '@/lib/access/api-route';
import { proposeExceptions } from '@/lib/alerts/exceptions';

export const GET = apiRoute(
  { summary: 'Propose the exception that would silence an alert', needs: 'tune' },
  async ({ access, params }) => (await proposeExceptions(access, [params.id]))[0],
);
