import { apiRoute } from '@/lib/access/api-route';
import { versionQuerySchema, viewVersion } from '@/lib/tools/view-version';

export const GET = apiRoute('read-names', ({ access, query }) => viewVersion(access, versionQuerySchema.parse(query)));
