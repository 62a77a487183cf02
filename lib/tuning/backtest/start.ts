import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { log } from '@/lib/log';
import { catalogue, ruleById } from '@/lib/rules/catalogue';
import { type Change, changesBetween } from '@/lib/tuning/changes';
import { preview, proposalSchema } from '@/lib/tuning/proposal';
import { sessionRangeSchema } from '@/lib/tuning/session-range';
import { UserError } from '@/lib/user-error';
import { type BacktestReport, EMPTY_REPORT } from './outcome';
import { type BacktestJob, backtestThreads } from './threads';

const MAX_RUNNING = 4;
const STALL_MS = 120_000;

export const backtestSchema = proposalSchema.extend(sessionRangeSchema.shape).extend({
  /** A rule to run although the proposal leaves it alone. */
  rule: z.string().refine(ruleById, 'There is no such rule').optional(),
});

/** Leak rules run together, because one of them reports what another lets go. */
function rulesToRun(changes: Change[], asked: string | undefined): Pick<BacktestJob, 'ruleIds' | 'chartedIds'> {
  const changed = new Set(changes.map(({ path: [section, id] }) => (section === 'rules' ? id : 'everything')));
  const named = catalogue.filter(({ id }) => id === asked || changed.has(id));
  const runsAll = named.length === 0 || changed.has('everything');
  const runsLeaks = named.some(({ group }) => group === 'leaks');
  const run = catalogue.filter((rule) => runsAll || named.includes(rule) || (runsLeaks && rule.group === 'leaks'));
  return { ruleIds: run.map(({ id }) => id), chartedIds: named.map(({ id }) => id) };
}

function streamOf(job: BacktestJob): ReadableStream<Uint8Array> {
  const { running, start } = backtestThreads();
  if (!start) throw new Error('This process runs no backtests');
  if (running.size >= MAX_RUNNING) throw new UserError(`${MAX_RUNNING} backtests are running. Try again in a moment.`);
  const thread = start(job);
  running.add(thread);
  const stall = setTimeout(() => void thread.terminate(), STALL_MS);
  let last = EMPTY_REPORT;

  function stop(): void {
    clearTimeout(stall);
    running.delete(thread);
    void thread.terminate();
  }
  return new ReadableStream({
    start(stream) {
      function send(report: BacktestReport): void {
        if (!running.has(thread)) return;
        last = report;
        stall.refresh();
        stream.enqueue(Buffer.from(`${JSON.stringify(report)}\n`));
        if (!report.done && !report.error) return;
        stop();
        stream.close();
      }
      thread.on('message', send);
      thread.on('error', (err) => log.error({ err }, 'A backtest failed'));
      thread.on('exit', () =>
        send({ ...last, error: 'The backtest stopped early. Try again, or choose a shorter period.' }),
      );
    },
    cancel: stop,
  });
}

/** Runs in a thread of its own, and streams reports as JSON Lines. Cancelling the stream ends the thread. */
export async function startBacktest(
  access: Access,
  { from, to, agent, rule, ...proposal }: z.infer<typeof backtestSchema>,
): Promise<ReadableStream<Uint8Array>> {
  const { saved, draft } = await preview(access, proposal);
  const changes = changesBetween(saved, draft);
  return streamOf({
    access,
    saved,
    draft: changes.length > 0 ? draft : saved,
    range: { from, to, agent },
    ...rulesToRun(changes, rule),
  });
}
