import { Counter, Gauge, Registry } from 'prom-client';
import { pool } from '@/lib/db/pool';
import { log } from '@/lib/log';
import { databaseBytes, queueHealth } from './queue-health';

/** Its other columns are the labels. */
type Sample = { value: number } & Record<string, string | number>;

interface Family {
  name: string;
  help: string;
  samples: Sample[];
}

/** A scrape must still get the process's own figures from a server whose database hangs. */
const PATIENCE_MS = 5000;

const samplesOf = async (query: string): Promise<Sample[]> => (await pool().query<Sample>(query)).rows;

async function readFamilies(): Promise<Family[]> {
  const queues = await queueHealth();
  const ofQueues = (key: 'pending' | 'setAside' | 'lagSeconds'): Sample[] =>
    queues.map((queue) => ({ project: queue.project, value: queue[key] }));
  const joined = 'JOIN projects p ON p.id = project_id';
  return [
    {
      name: 'spans_total',
      help: 'Distinct spans that were stored and analysed.',
      samples: await samplesOf(`SELECT slug AS project, greatest(0, sum(count))::float8 AS value
        FROM ingest_counts ${joined} WHERE outcome = 'stored' GROUP BY 1`),
    },
    {
      name: 'rejections_total',
      help: 'Records and requests that were rejected.',
      samples: await samplesOf(`SELECT slug AS project, outcome AS reason, sum(count)::float8 AS value
        FROM ingest_counts ${joined} WHERE outcome <> 'stored' GROUP BY 1, 2`),
    },
    { name: 'analysis_pending', help: 'Traces and sessions that wait for analysis.', samples: ofQueues('pending') },
    { name: 'analysis_lag_seconds', help: 'The age of the oldest live one.', samples: ofQueues('lagSeconds') },
    { name: 'analysis_set_aside', help: 'Those that broke or overran analysis.', samples: ofQueues('setAside') },
    {
      name: 'alerts_open',
      help: 'Open alerts.',
      samples: await samplesOf(`SELECT slug AS project, severity, count(*)::int AS value
        FROM alerts ${joined} WHERE status = 'open' AND count > 0 GROUP BY 1, 2`),
    },
    {
      name: 'notifications_undelivered',
      help: 'Notifications that are pending, or have failed for good.',
      samples: await samplesOf(`SELECT slug AS project, status, count(*)::int AS value
        FROM deliveries ${joined} WHERE status IN ('pending', 'failed') GROUP BY 1, 2`),
    },
    { name: 'database_bytes', help: 'The size of the database on disk.', samples: [{ value: await databaseBytes() }] },
  ];
}

/** Read at each scrape, and the same from every server of one database. Without the database, only `database_up`. */
export async function databaseMetrics(): Promise<Registry> {
  const tooLate = new Promise<never>((_, reject) => {
    setTimeout(reject, PATIENCE_MS, new Error('The database does not answer')).unref();
  });
  const families = await Promise.race([readFamilies(), tooLate]).catch((err: unknown) => {
    log.error({ err }, 'Reading metrics failed');
    return [];
  });
  const samples = [{ value: Number(families.length > 0) }];
  const registry = new Registry();
  for (const family of [{ name: 'database_up', help: 'Whether the database answers.', samples }, ...families]) {
    const [first] = family.samples;
    if (!first) continue;
    const metric = new (family.name.endsWith('_total') ? Counter : Gauge)({
      name: `headwater_${family.name}`,
      help: family.help,
      labelNames: Object.keys(first).filter((column) => column !== 'value'),
      registers: [registry],
    });
    for (const { value, ...labels } of family.samples) metric.inc(labels, value);
  }
  return registry;
}
