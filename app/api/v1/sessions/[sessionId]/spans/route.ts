import * as z from 'zod';
import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { MOST_CHARACTERS } from '@/lib/views/excerpt';
import { spansQuerySchema, viewRawSpan, viewWaterfall } from '@/lib/views/session/spans';

const querySchema = spansQuerySchema
  .extend({ offset: z.coerce.number().int().min(0).default(0) })
  .refine(({ trace, span }) => !trace === !span, { path: ['span'], error: 'Give both "trace" and "span", or neither' });

/** The waterfall or, with `trace` and `span`, one span as it was sent. */
export const GET = apiRoute(
  { summary: 'Read the waterfall, or one span as it was sent', needs: 'read-content', query: querySchema },
  async ({ access, params, query }) => {
    const { cursor, trace, span, value, offset } = query;
    const opened = await openSessionById(access, params.sessionId);
    if (!opened) return undefined;
    if (!trace || !span) return viewWaterfall(access, opened, cursor);
    return viewRawSpan(access, opened, trace, span, { first: value, offset, size: MOST_CHARACTERS });
  },
);
