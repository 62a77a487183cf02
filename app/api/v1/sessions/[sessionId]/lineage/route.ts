import { z } from 'zod';
import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { UserError } from '@/lib/user-error';
import { viewConversation } from '@/lib/views/session/conversation';
import { viewLineage } from '@/lib/views/session/lineage';
import { resolve, selectionSchema } from '@/lib/views/session/selection';
import { isSink } from '@/lib/views/session/steps';

const querySchema = selectionSchema.extend({ source: z.coerce.number().int().min(0).default(0) });

/** Without a `step`, it answers with the page of the conversation at `at`, which names the steps and their fragments. */
export const GET = apiRoute<{ sessionId: string }>('read-content', async ({ access, params, query }) => {
  const opened = await openSessionById(access, params.sessionId);
  if (!opened) return undefined;
  if (query.step === undefined) return viewConversation(opened, query.at);
  const { source, ...selection } = querySchema.parse(query);
  const range = resolve(opened, selection);
  if (range && !isSink(range.field))
    throw new UserError('Only a reply or an argument has sources. Ask /uses about this step.');
  return range && viewLineage(opened, range, source);
});
