import * as z from 'zod';
import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { UserError } from '@/lib/user-error';
import { viewConversation } from '@/lib/views/session/conversation';
import { viewLineage } from '@/lib/views/session/lineage';
import { resolve, selectionSchema } from '@/lib/views/session/selection';
import { isSink } from '@/lib/views/session/steps';

const querySchema = selectionSchema.partial({ step: true }).extend({
  source: z.coerce.number().int().min(0).default(0).describe('Which of the ranked sources to follow'),
  at: z.string().optional().describe('Without "step", the answer is the page of the conversation at this step'),
});

export const GET = apiRoute(
  { summary: 'Trace a range of a reply or an argument to its sources', needs: 'read-content', query: querySchema },
  async ({ access, params, query }) => {
    const opened = await openSessionById(access, params.sessionId);
    if (!opened) return undefined;
    const { step, at, source, ...selection } = query;
    if (step === undefined) return viewConversation(opened, at);
    const range = resolve(opened, { step, ...selection });
    if (range && !isSink(range.field))
      throw new UserError('Only a reply or an argument has sources. Ask /uses about this step.');
    return range && viewLineage(opened, range, source);
  },
);
