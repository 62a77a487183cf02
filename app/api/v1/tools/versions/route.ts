import { apiRoute } from '@/lib/access/api-route';
import { versionQuerySchema, viewVersion } from '@/lib/tools/view-version';

export const GET = apiRoute(
  { summary: "Read a version of a tool's definition", needs: 'read-names', query: versionQuerySchema },
  ({ access, query }) => viewVersion(access, query),
);
