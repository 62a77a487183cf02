import { apiRoute } from '@/lib/access/api-route';
import { activityQuerySchema, viewActivity } from '@/lib/tools/view-activity';

export const GET = apiRoute('read-names', ({ access, query }) =>
  viewActivity(access, activityQuerySchema.parse(query)),
);
