import * as z from 'zod';
import { apiRoute } from '@/lib/access/api-route';
import { searchAnswer } from '@/lib/api/answers';
import { searchPage } from '@/lib/search/answers';
import { searchSchema } from '@/lib/search/schemas';

export const POST = apiRoute(
  {
    summary: 'Find the sessions that saw or sent out a value',
    needs: 'read-content',
    query: z.object({ cursor: searchSchema.shape.cursor }),
    body: searchSchema,
    answer: searchAnswer,
  },
  ({ access, body, request, query }) =>
    searchPage(access, { ...body, cursor: body.cursor ?? query.cursor }, request.signal),
);
