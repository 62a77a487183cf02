import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { hashToken } from '@/lib/access/key-access';
import { pool } from '@/lib/db/pool';
import { databaseMetrics } from '@/lib/health/database-metrics';
import { metrics } from '@/lib/health/metrics';

const PROBE = { text: 'SELECT 1', query_timeout: 3000 };
const OWN_PATHS = ['/livez', '/readyz', '/healthz', '/metrics'];

function readiness(_request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
  return pool()
    .query(PROBE)
    .then(
      () => ({ status: 'ok' }),
      () => reply.code(503).send({ status: 'the database cannot be reached' }),
    );
}

/** Never the path itself, which may hold a session id. */
function areaOf({ is404, url, routeOptions }: FastifyRequest): string {
  if (is404) return url.startsWith('/api/') ? 'api' : 'pages';
  return OWN_PATHS.includes(routeOptions.url ?? '') ? 'health' : 'otlp';
}

/** The metrics cover every project, so they have a token of their own and no project's key opens them. */
export function addHealthRoutes(app: FastifyInstance, metricsToken: string | undefined): void {
  // Liveness leaves the database out, since restarting this process would not bring it back.
  app.get('/livez', () => ({ status: 'ok' }));
  app.get('/readyz', readiness);
  app.get('/healthz', readiness);
  app.get('/metrics', async ({ headers }, reply) => {
    if (!metricsToken) return reply.code(404).send({ error: 'Set HEADWATER_METRICS_TOKEN to serve metrics.' });
    // Comparing digests takes a time that says nothing of the token.
    if (hashToken(headers.authorization?.match(/^bearer +(.+)$/i)?.[1] ?? '') !== hashToken(metricsToken)) {
      const error = 'Send HEADWATER_METRICS_TOKEN as "Authorization: Bearer TOKEN".';
      return reply.code(401).header('www-authenticate', 'Bearer').send({ error });
    }
    const all = Registry.merge([await databaseMetrics(), metrics().registry]);
    return reply.type(all.contentType).send(await all.metrics());
  });
  if (!metricsToken) return;
  collectDefaultMetrics({ register: metrics().registry });
  app.addHook('onResponse', (request, { raw, elapsedTime }, done) => {
    metrics().httpSeconds.observe({ area: areaOf(request), status: raw.statusCode }, elapsedTime / 1000);
    done();
  });
}
