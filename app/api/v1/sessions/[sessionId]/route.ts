import { apiRoute } from '@/lib/access/api-route';
import { openSessionById } from '@/lib/analysis/open-session';
import { toSessionJson } from '@/lib/analysis/session-json';

export const GET = apiRoute<{ sessionId: string }>('read-content', async ({ access, params }) => {
  const opened = await openSessionById(access, params.sessionId);
  return opened && { key: opened.key, ...toSessionJson(opened.session, opened.findings, opened.mask, opened.lineage) };
});
