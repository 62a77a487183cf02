import { createRequire } from 'node:module';
import type { FastifyInstance } from 'fastify';
import type createNext from 'next';
import { allowBacktests } from './backtests';
import { guardPage } from './page-guard';
import { PACKAGE_ROOT } from './paths';
import { allowSearches } from './searches';
import type { Settings } from './settings';

/** Hands Next every request that has no route here, before its body is read. */
export async function addPages(app: FastifyInstance, settings: Settings, dev: boolean): Promise<void> {
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: dev ? 'development' : 'production' });
  const next: typeof createNext = createRequire(import.meta.url)('next');
  const pages = next({ dev, dir: PACKAGE_ROOT, hostname: settings.HEADWATER_HOST, port: settings.PORT, quiet: !dev });
  await pages.prepare();
  allowBacktests(app);
  allowSearches(app);
  const handle = pages.getRequestHandler();
  app.addHook('onRequest', (request, reply, done) => {
    if (!request.is404) return done();
    // Sign-in throttling goes by this header, so a client must not choose it.
    request.raw.headers['x-forwarded-for'] = request.ip;
    reply.hijack();
    if (guardPage(request.raw, reply.raw, dev)) void handle(request.raw, reply.raw);
  });
}
