import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { heldKeys } from './expire-sessions';
import { describePeriods, type Periods, periodsSchema } from './periods';
import { cutoffsOf, storePeriods } from './policy';

export interface Retention extends Periods {
  sessions: { withContent: number; expired: number; held: number };
}

/** What would go at once: the content of so many sessions, the records of so many, and entries of the access log. */
export interface Losses {
  content: number;
  records: number;
  logEntries: number;
}

export async function viewRetention(access: Access): Promise<Retention> {
  const projectId = demand(access, 'read-names');
  const count = (isExpired: boolean): Promise<number> => db().session.count({ where: { projectId, isExpired } });
  const [{ contentHours, recordDays }, withContent, expired, held] = await Promise.all([
    cutoffsOf(pool(), projectId),
    count(false),
    count(true),
    heldKeys(pool(), projectId),
  ]);
  return { contentHours, recordDays, sessions: { withContent, expired, held: held.length } };
}

/** Undefined when these periods would delete nothing now. */
export async function previewPeriods(access: Access, periods: Periods): Promise<Losses | undefined> {
  const projectId = demand(access, 'administer');
  const cutoffs = await cutoffsOf(pool(), projectId, periodsSchema.parse(periods));
  const where = { projectId, key: { notIn: await heldKeys(pool(), projectId) } };
  const [content, records, logEntries] = await Promise.all([
    db().session.count({ where: { ...where, isExpired: false, lastArrivalAt: { lt: cutoffs.content } } }),
    db().session.count({ where: { ...where, lastArrivalAt: { lt: cutoffs.records } } }),
    db().accessLogEntry.count({ where: { projectId, time: { lt: cutoffs.records } } }),
  ]);
  return content + records + logEntries > 0 ? { content, records, logEntries } : undefined;
}

export async function savePeriods(access: Access, given: unknown): Promise<Periods> {
  const projectId = demand(access, 'administer');
  const periods = periodsSchema.parse(given);
  await logAccess(access, 'retention.change', describePeriods(periods));
  await storePeriods(projectId, periods);
  return periods;
}
