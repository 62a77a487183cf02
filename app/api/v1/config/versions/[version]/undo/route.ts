import { apiRoute } from '@/lib/access/api-route';
import { undoVersion, versionSchema } from '@/lib/tuning/history';

export const POST = apiRoute<{ version: string }>('tune', ({ access, params }) =>
  undoVersion(access, versionSchema.parse(params.version)),
);
