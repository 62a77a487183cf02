import { apiRoute, bodyOf } from '@/lib/access/api-route';
import { importFile } from '@/lib/evidence/import';

export const POST = apiRoute('import', ({ access, request, query }) =>
  importFile(access, bodyOf(request), query.name || 'upload'),
);
