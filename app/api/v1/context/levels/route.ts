import { apiRoute } from '@/lib/access/api-route';
import { fieldLevelSchema, setFieldLevel } from '@/lib/context/set-level';

export const PUT = apiRoute(
  { summary: "Set a context field's level", needs: 'tune', body: fieldLevelSchema },
  ({ access, body }) => setFieldLevel(access, body),
);
