import { apiRoute } from '@/lib/access/api-route';
import { contextExportSchema, exportCalls } from '@/lib/context/export-calls';

export const GET = apiRoute('read-names', ({ access, query }) => exportCalls(access, contextExportSchema.parse(query)));
