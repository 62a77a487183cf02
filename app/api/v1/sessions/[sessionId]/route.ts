import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { toSessionJson } from '@/lib/analysis/session-json';
import { sessionAnswer } from '@/lib/api/answers';
import { expiredAnswer } from '@/lib/retention/view-closed';

export const GET = apiRoute(
  { summary: 'Read a session, masked', needs: 'read-content', answer: sessionAnswer },
  async ({ access, params }) => {
    const opened = await openSessionById(access, params.sessionId);
    if (!opened) return expiredAnswer(access, params.sessionId);
    return { key: opened.key, ...toSessionJson(opened.session, opened.findings, opened.mask, opened.lineage) };
  },
);
