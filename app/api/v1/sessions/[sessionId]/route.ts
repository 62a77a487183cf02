import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { toSessionJson } from '@/lib/analysis/session-json';
import { expiredAnswer } from '@/lib/retention/view-closed';

export const GET = apiRoute<{ sessionId: string }>('read-content', async ({ access, params }) => {
  const opened = await openSessionById(access, params.sessionId);
  if (!opened) return expiredAnswer(access, params.sessionId);
  return { key: opened.key, ...toSessionJson(opened.session, opened.findings, opened.mask, opened.lineage) };
});
