import { apiRoute, readJson } from '@/lib/access/api-route';
import { reveal, revealSchema } from '@/lib/access/reveal';
import { openSessionById } from '@/lib/analysis/open-session';
import { toSessionJson } from '@/lib/analysis/session-json';

export const POST = apiRoute<{ sessionId: string }>('reveal', async ({ access, params, request }) => {
  const { reason } = revealSchema.parse(await readJson(request));
  const opened = await openSessionById(access, params.sessionId);
  if (!opened) return undefined;
  const { key, session, findings, mask, lineage } = await reveal(access, opened, reason);
  return { key, ...toSessionJson(session, findings, mask, lineage) };
});
