import { apiRoute } from '@/lib/access/api-route';
import { undoVersion, versionSchema } from '@/lib/tuning/history';

export const POST = apiRoute({ summary: "Undo one version's changes", needs: 'tune' }, ({ access, params }) =>
  undoVersion(access, versionSchema.parse(params.version)),
);
