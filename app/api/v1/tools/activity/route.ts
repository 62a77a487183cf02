import { apiRoute } from '@/lib/access/api-route';
import { activityQuerySchema, viewActivity } from '@/lib/tools/view-activity';

export const GET = apiRoute(
  { summary: "Read a tool's calls, errors and destinations", needs: 'read-names', query: activityQuerySchema },
  ({ access, query }) => viewActivity(access, query),
);
