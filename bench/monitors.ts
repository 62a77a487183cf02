import { type Access, ROLE_PERMISSIONS } from '@/lib/access/access';
import { packCalls } from '@/lib/calls/packing';
import { toolSeries, toolTotals } from '@/lib/calls/tool-activity';
import { insertRows } from '@/lib/db/bulk';
import { startTemporaryPostgres } from '@/lib/db/embedded/temporary';
import { migrate } from '@/lib/db/migrate';
import { pool } from '@/lib/db/pool';
import { createRootKey } from '@/lib/keys/slots';
import { generateWrappedKeys } from '@/lib/keys/vault';
import { unlock } from '@/lib/keys/wrapping';
import { monitorSignal } from '@/lib/monitors/monitor-signal';
import { monitorStates } from '@/lib/monitors/monitor-states';
import { enqueueMinutes } from '@/lib/monitors/queue';
import { runMonitors } from '@/lib/monitors/run-monitors';
import { defaultConfig } from '@/lib/rules/config';
import { HOUR, minuteOf } from '@/lib/rules/monitors/history';
import { traffic } from '@/lib/rules/monitors/traffic';
import { bucketsFor } from '@/lib/views/buckets';

const CALLS = 333_000;
const CALLS_A_SESSION = 3;
const access: Access = {
  project: { id: 1, slug: 'default', name: 'Default' },
  actor: { kind: 'user', id: 'bench', name: 'bench' },
  permissions: ROLE_PERMISSIONS.admin,
};
let sessions = 0;

/** Stores calls as the first stage does, evenly over some tools and a stretch of time. */
async function addCalls(agent: string, tools: number, count: number, from: number, length: number): Promise<void> {
  const { calls } = traffic([[CALLS_A_SESSION, (index) => ({ nth: index + 1, size: 60 + 10 * index })]]);
  const rows = Array.from({ length: Math.ceil(count / CALLS_A_SESSION) }, (_, index) => {
    const time = Math.floor(from + (length * index * CALLS_A_SESSION) / count);
    const destinations = [{ domain: `site${Math.floor(index / tools) % 3}.example`, given: false }];
    const packed = packCalls(
      calls.map((call) => ({ ...call, time, destinations })),
      minuteOf(time),
    );
    const names = { agent, tool: `tool_${index % tools}`, environment: '' };
    return {
      project_id: 1,
      session_key: `${sessions++}`.padStart(32, '0'),
      ...names,
      minute: new Date(minuteOf(time)),
      packed,
    };
  });
  await insertRows(pool(), 'session_calls', rows);
  await enqueueMinutes(pool(), 1, rows, false);
}

async function report(name: string, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`  ${name}: ${Math.round(performance.now() - start)} ms`);
}

async function drain(): Promise<void> {
  while (await runMonitors(false));
}

async function measure(agent: string, tools: number, hours: number): Promise<void> {
  console.log(`${CALLS} calls to ${tools} tools in ${hours} hours`);
  const to = new Date();
  const from = new Date(to.getTime() - hours * HOUR);
  await addCalls(agent, tools, CALLS, from.getTime(), hours * HOUR);
  await report('judging them all', drain);
  await pool().query('ANALYZE');
  await addCalls(agent, 1, CALLS_A_SESSION, to.getTime(), 0);
  await report('judging one more session', drain);
  await addCalls(agent, 2, 6668, to.getTime(), HOUR / 2);
  await report('judging 6,668 more calls', drain);
  await addCalls(agent, 2, 6668, to.getTime() - HOUR / 2, HOUR / 2);
  await report('judging 6,668 late calls', drain);
  await report('totals of every tool', () => toolTotals(access, { from, to }));
  await report("one tool's series", () => toolSeries(access, agent, 'tool_0', bucketsFor(from, to, 'UTC')));
  await report("one tool's monitor states", () => monitorStates(access, { agent, tool: 'tool_0' }));
  await report("the agent's monitor states", () => monitorStates(access, { agent }));
  await report('a backtest of them all', () =>
    monitorSignal(access, 'argument-shape-shift', { agent, from, to }, defaultConfig),
  );
}

const postgres = await startTemporaryPostgres();
try {
  const secret = 'only for this benchmark';
  Object.assign(process.env, { DATABASE_URL: postgres.url, HEADWATER_SECRET_KEY: secret });
  await migrate('prisma/migrations');
  await createRootKey(pool(), secret);
  await unlock();
  await pool().query("INSERT INTO projects (slug, name, wrapped_keys) VALUES ('default', 'Default', $1)", [
    generateWrappedKeys(),
  ]);
  await measure('dense', 2, 3);
  await measure('sparse', 20, 720);
} finally {
  await pool().end();
  await postgres.stop();
}
