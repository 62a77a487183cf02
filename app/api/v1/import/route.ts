import * as z from 'zod';
import { apiRoute, bodyOf } from '@/lib/access/api-route';
import { importFile } from '@/lib/evidence/import';

const querySchema = z.object({
  name: z.string().optional().describe("The file's name, whose ending tells its format"),
});

export const POST = apiRoute(
  {
    summary: 'Store a file of traces or transcripts',
    needs: 'import',
    query: querySchema,
    upload: 'application/octet-stream',
  },
  ({ access, request, query }) => importFile(access, bodyOf(request), query.name || 'upload'),
);
