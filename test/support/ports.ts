import { randomInt } from 'node:crypto';
import getPort, { portNumbers } from 'get-port';

const BLOCK = 500;
const first = 20_000 + BLOCK * Number(process.env.VITEST_POOL_ID ?? 0);

/**
 * A server binds its port seconds after the choice. So it comes from this worker's own block, below the range from which
 * the system gives ports to connections.
 */
export const freePort = () => getPort({ port: portNumbers(first + randomInt(BLOCK / 2), first + BLOCK - 1) });
