import { apiRoute } from '@/lib/access/api-route';
import { reveal, revealSchema } from '@/lib/access/reveal';
import { openSessionById } from '@/lib/analysis/open-session';
import { toSessionJson } from '@/lib/analysis/session-json';
import { sessionAnswer } from '@/lib/api/answers';

export const POST = apiRoute(
  {
    summary: 'Read a session unmasked, for a logged reason',
    needs: 'reveal',
    body: revealSchema,
    answer: sessionAnswer,
  },
  async ({ access, params, body }) => {
    const opened = await openSessionById(access, params.sessionId);
    if (!opened) return undefined;
    const { key, session, findings, mask, lineage } = await reveal(access, opened, body.reason);
    return { key, ...toSessionJson(session, findings, mask, lineage) };
  },
);
