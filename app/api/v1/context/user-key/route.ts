import { apiRoute } from '@/lib/access/api-route';
import { userIdSchema, userKeyOf } from '@/lib/context/filter';

export const POST = apiRoute(
  { summary: "Turn a user's id into its key", needs: 'read-names', body: userIdSchema },
  async ({ access, body }) => ({
    userKey: await userKeyOf(access, body.id),
  }),
);
