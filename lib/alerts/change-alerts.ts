import { randomUUID } from 'node:crypto';
import { insertRows, type Row, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import { ruleById } from '@/lib/rules/catalogue';
import { describeFinding } from '@/lib/rules/describe';
import type { Facts, Severity } from '@/lib/rules/types';
import type { AlertMessage } from './message';
import { type AlertState, type Input, type Outcome, step } from './state-machine';
import type { Tally } from './tally';

export interface LockedAlert extends AlertState {
  id: string;
  project: string;
  rule: string;
  agent: string;
  tool: string;
  target: string;
  severity: Severity;
  facts: Facts;
  tally: Tally;
  assignee: string | null;
  firstSeenAt: Date;
  lastSeenAt: Date;
}

type Announcement = NonNullable<Outcome['event']>;

export interface AlertChanges {
  /** Edit them in place. */
  alerts: LockedAlert[];
  now: Date;
  /** Runs the state machine. Returns whether anything happened. */
  apply(alert: LockedAlert, input: Input): boolean;
  record(alert: LockedAlert, event: Announcement): void;
}

/** Always in one order, so that workers and people cannot deadlock. */
async function lockAlerts(sql: Sql, projectId: number, ids: string[]): Promise<LockedAlert[]> {
  const { rows } = await sql.query<LockedAlert>(
    `SELECT id, rule, agent, tool, target, severity, facts, status, count, tally, assignee, memory, due_at AS "dueAt",
       first_seen_at AS "firstSeenAt", last_seen_at AS "lastSeenAt", (SELECT slug FROM projects WHERE id = $1) AS project
     FROM alerts WHERE project_id = $1 AND id = ANY($2) ORDER BY id COLLATE "C" FOR UPDATE`,
    [projectId, ids],
  );
  return rows;
}

function toMessage(alert: LockedAlert, event: Announcement, now: Date, actor?: string): AlertMessage {
  const { id, rule, status, agent, tool, target, count, assignee } = alert;
  return {
    id: randomUUID(),
    event: event.kind,
    time: now.toISOString(),
    actor,
    project: alert.project,
    alert: {
      ...{ id, rule, status, agent, tool, target, count, assignee },
      title: ruleById(rule)?.title ?? rule,
      sentence: describeFinding(alert),
      severity: event.severity ?? alert.severity,
      firstSeenAt: alert.firstSeenAt.toISOString(),
      lastSeenAt: alert.lastSeenAt.toISOString(),
    },
  };
}

/**
 * The one way to change alerts. It locks them until `sql` commits, and writes their history and the outbox in the same
 * transaction, so a message is queued if and only if the change is stored.
 */
export async function changeAlerts<Result>(
  sql: Sql,
  { projectId, ids, actor, quiet }: { projectId: number; ids: string[]; actor?: string; quiet?: boolean },
  change: (changes: AlertChanges) => Result | Promise<Result>,
): Promise<Result> {
  const alerts = ids.length > 0 ? await lockAlerts(sql, projectId, ids) : [];
  const now = new Date();
  const events: Row[] = [];
  const deliveries: Row[] = [];
  const send = (alert: LockedAlert, event: Announcement): Row => {
    const row = { project_id: projectId, alert_id: alert.id, message: toMessage(alert, event, now, actor) };
    if (!quiet) deliveries.push(...event.channels.map((channel_id) => ({ ...row, channel_id })));
    return row;
  };
  const record = (alert: LockedAlert, event: Announcement): void => {
    events.push({ ...send(alert, event), time: now, position: quiet ? 0 : null });
  };
  const apply = (alert: LockedAlert, input: Input): boolean => {
    const { state, event, latecomers } = step(alert, input, now);
    Object.assign(alert, state);
    if (event) record(alert, event);
    if (latecomers?.channels.length) send(alert, { kind: 'opened', ...latecomers });
    return Boolean(event);
  };
  const result = await change({ alerts, now, apply, record });

  const rows = alerts.map(({ project: _project, dueAt, firstSeenAt, lastSeenAt, ...columns }) => ({
    ...columns,
    project_id: projectId,
    due_at: dueAt,
    first_seen_at: firstSeenAt,
    last_seen_at: lastSeenAt,
  }));
  await upsertRows(sql, 'alerts', ['project_id', 'id'], rows);
  await insertRows(sql, 'alert_events', events);
  await insertRows(sql, 'deliveries', deliveries);
  return result;
}
