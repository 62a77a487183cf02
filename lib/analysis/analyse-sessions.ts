import { groupBy, latest } from '@/lib/collections';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { foldSession } from '@/lib/session/fold';
import { type Analysis, analyse } from './analyse';
import { type KeyedExtract, loadExtracts } from './extracts';
import { type Arrival, arrivalOf, keep, LongSession, takeKept } from './long-sessions';
import type { Batch } from './projection';
import { projections } from './projections';

/** A long session that grows by little is being fed live. One that grows in leaps is analysed only a few times anyway. */
const isWorthKeeping = (added: number, earlier: number): boolean => added > 0 && earlier >= Math.max(12, 4 * added);

const bySession = (extracts: KeyedExtract[]): Map<string, KeyedExtract[]> =>
  groupBy(extracts, ({ sessionKey }) => sessionKey);

/** Analyses the batch's sessions and stores their rows. `read` are the extracts that the batch has just made. */
export async function analyseSessions(batch: Batch, read: KeyedExtract[]): Promise<void> {
  const { sql, vault, config, sessionKeys } = batch;
  const writers = projections.map((projection) => projection(batch));

  function project(key: string, analysis: Analysis, arrivals: Arrival[]): void {
    const analysed = {
      ...analysis,
      key,
      agent: plainLabel(analysis.session.agent),
      lastArrivalAt: latest(arrivals.map(({ arrivedAt }) => arrivedAt)),
      openTraceIds: new Set(arrivals.flatMap(({ traceId, hasRoot }) => (hasRoot ? [] : traceId))),
    };
    for (const writer of writers) writer.add(analysed);
  }

  function projectLong(key: string, long: LongSession): void {
    if (long.arrivals.size === 0) return;
    const analysis = long.analyse();
    project(key, analysis, [...long.arrivals.values()]);
    keep(key, long, analysis);
  }

  const fresh = bySession(read);
  const others: string[] = [];
  for (const key of sessionKeys) {
    const long = takeKept(key, config);
    if (long) {
      await long.catchUp(batch, key, fresh.get(key) ?? []);
      projectLong(key, long);
    } else others.push(key);
  }

  const except = read.map(({ extract }) => extract.traceId);
  const stored = bySession(await loadExtracts(sql, vault, others, { except }));
  for (const key of others) {
    const [added = [], earlier = []] = [fresh.get(key), stored.get(key)];
    const all = added.concat(earlier);
    if (isWorthKeeping(added.length, earlier.length)) {
      const long = new LongSession(config);
      long.put(all);
      projectLong(key, long);
    } else if (all.length > 0) {
      project(key, analyse(foldSession(all.map(({ extract }) => extract)), config), all.map(arrivalOf));
    }
  }
  for (const writer of writers) await writer.store();
}
