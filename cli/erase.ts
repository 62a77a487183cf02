import { setTimeout as sleep } from 'node:timers/promises';
import { erase, erasureRequestSchema, listErasures, previewErasure } from '@/lib/retention/erase';
import { UserError } from '@/lib/user-error';
import { asOperator } from '@/server/operator';
import { plural, print } from './terminal';

interface Options {
  project?: string;
  user?: string;
  session?: string;
  yes?: boolean;
}

const PATIENCE_MS = 60_000;

export function run({ project, user, session, yes }: Options): Promise<number> {
  if ((user === undefined) === (session === undefined)) throw new UserError('Give either --user ID or --session ID.');
  const { data: request, error } = erasureRequestSchema.safeParse({
    kind: user === undefined ? 'session' : 'user',
    id: user ?? session,
  });
  if (!request) throw new UserError(error.issues[0]?.message);
  return asOperator(async (access) => {
    if (!yes) {
      const { sessions, incidents } = await previewErasure(access, request);
      throw new UserError(
        `This erases ${plural(sessions, 'session')} of ${access.project.slug} for good, with evidence of ${plural(incidents, 'incident')}. Add --yes to go on.`,
      );
    }
    const { id, sessions } = await erase(access, request);
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
      if (!(await listErasures(access, id))[0]?.done) continue;
      await print(`Erased ${plural(sessions, 'session')} of ${access.project.slug}. A resend will not be kept.`);
      return 0;
    }
    await print(`${plural(sessions, 'session')} can no longer be opened, but no worker has finished deleting yet.`);
    return 1;
  }, project);
}
