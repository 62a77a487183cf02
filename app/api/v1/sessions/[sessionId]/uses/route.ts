import * as z from 'zod';
import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { resolve, selectionSchema } from '@/lib/views/session/selection';
import { viewUses } from '@/lib/views/session/uses';

const querySchema = selectionSchema.extend({ cursor: z.coerce.number().int().min(0).default(0) });

export const GET = apiRoute(
  { summary: 'List where a range of a source went', needs: 'read-content', query: querySchema },
  async ({ access, params, query }) => {
    const { cursor, ...selection } = query;
    const opened = await openSessionById(access, params.sessionId);
    const range = opened && resolve(opened, selection);
    return range && viewUses(opened, range, cursor);
  },
);
