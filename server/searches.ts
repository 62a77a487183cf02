import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { Piscina } from 'piscina';
import { searchThreads } from '@/lib/search/threads';
import { BUNDLE_FOLDER } from './paths';
import { resourceLimits } from './thread-limits';

const STALL_MS = 120_000;

/** Lets the pages read sessions in threads, which start with the first search and end when there are no more. */
export function allowSearches(app: FastifyInstance): void {
  const threads = new Piscina({
    filename: join(BUNDLE_FOLDER, 'search-thread.js'),
    minThreads: 0,
    maxThreads: 2,
    idleTimeout: 15 * 60_000,
    // A thread that waits on an atomic cannot tend its database connections.
    atomics: 'disabled',
    resourceLimits,
  });
  searchThreads().read = (reading) => threads.run(reading, { signal: AbortSignal.timeout(STALL_MS) });
  app.addHook('preClose', async () => {
    searchThreads().read = undefined;
    await threads.destroy();
  });
}
