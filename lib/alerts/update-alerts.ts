import { loadRouter } from '@/lib/channels/routing';
import { groupBy, latest } from '@/lib/collections';
import { insertRows, upsertRows } from '@/lib/db/bulk';
import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { type LiveFinding, tripBreakers } from '@/lib/tools/circuit-breaker';
import { type AlertChanges, changeAlerts } from './change-alerts';
import { countChanges } from './count-findings';
import { type FindingRow, keyOf, type StoredFinding } from './finding-row';
import { mergeNews, type News } from './state-machine';

export interface Context {
  sql: Sql;
  vault: Vault;
  quiet: boolean;
}

const byAlert = <Row extends StoredFinding>(rows: Row[]): Map<string, Row[]> => groupBy(rows, (row) => row.alert_id);

/** Creates or locks each alert, all in one order. One that only loses findings is there already. */
export function ensureAlerts({ sql, vault }: Context, rows: FindingRow[], formerIds: string[] = []): Promise<void> {
  const newest = new Map(rows.map((row) => [row.alert_id, row]));
  const now = new Date();
  const alerts = [...new Set([...newest.keys(), ...formerIds])].sort().map((id) => {
    const { rule = '', agent = '', tool = '', target = '', severity = 'low', facts = {} } = newest.get(id) ?? {};
    const times = { first_seen_at: now, last_seen_at: now };
    return { project_id: vault.projectId, id, rule, agent, tool, target, severity, facts, count: 0, ...times };
  });
  return insertRows(sql, 'alerts', alerts, 'ON CONFLICT (project_id, id) DO UPDATE SET count = 0 WHERE false');
}

/** Tells the state machine of those findings that have never settled before, in this session or another. `shown` are in the inbox already. */
export async function settle(
  { sql, vault, quiet }: Context,
  { alerts, apply }: AlertChanges,
  findings: StoredFinding[],
  shown: StoredFinding[],
): Promise<void> {
  if (findings.length === 0) return;
  const { rows } = await sql.query<{ id: string }>(
    'INSERT INTO settled_findings (project_id, id) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING RETURNING id',
    [vault.projectId, [...new Set(findings.map(({ id }) => id))].sort()],
  );
  const freshIds = new Set(rows.map(({ id }) => id));
  const fresh = byAlert(findings.filter(({ id }) => freshIds.has(id)));
  const route = quiet || fresh.size === 0 ? undefined : await loadRouter(sql, vault);
  const shownTimes = new Map(shown.map((row) => [row.id, row.created_at.getTime()]));
  const live: LiveFinding[] = [];
  for (const alert of alerts) {
    const own = fresh.get(alert.id);
    if (!own) continue;
    if (!route) {
      apply(alert, { type: 'quiet-findings', latest: latest(own.map(({ time }) => time)).getTime() });
      continue;
    }
    let news: News | undefined;
    for (const { severity, environment } of new Map(own.map((row) => [row.severity + row.environment, row])).values()) {
      news = mergeNews(news, { severity, channels: route({ ...alert, severity, environment }) });
      if (alert.status !== 'false_positive') live.push({ ...alert, environment });
    }
    const shownAt = own.reduce((time, { id }) => Math.max(time, shownTimes.get(id) ?? Infinity), 0);
    if (news) apply(alert, { type: 'live-findings', ...news, shownAt });
  }
  await tripBreakers({ sql, vault, quiet }, live);
}

/** No two sealings are alike, so equal bytes mean that this very row was stored. Only its times are set afresh. */
function isStored(row: FindingRow, former: StoredFinding | undefined): boolean {
  const timesOf = ({ time, settle_at }: StoredFinding): string => `${time.getTime()} ${settle_at?.getTime()}`;
  return former?.sealed_places?.equals(row.sealed_places) === true && timesOf(former) === timesOf(row);
}

/** Puts `rows` in the place of `before`. The work grows with those two, not with the size of their alerts. */
export async function replaceFindings(context: Context, before: StoredFinding[], rows: FindingRow[]): Promise<void> {
  const { sql, vault, quiet } = context;
  const { projectId } = vault;
  const kept = new Set(rows.map(keyOf));
  const withdrawn = before.filter((finding) => !kept.has(keyOf(finding)));
  if (withdrawn.length > 0) {
    await sql.query(
      `DELETE FROM findings WHERE project_id = $1 AND session_key = ANY($2) AND session_key || '/' || id = ANY($3)`,
      [projectId, withdrawn.map((finding) => finding.session_key), withdrawn.map(keyOf)],
    );
  }
  const stored = new Map(before.map((finding) => [keyOf(finding), finding]));
  const changed = rows.filter((row) => !isStored(row, stored.get(keyOf(row))));
  await upsertRows(sql, 'findings', ['project_id', 'session_key', 'id'], changed);

  // Each analysis gives all of a session's findings. A new turn leaves most as they were, and their alerts unlocked.
  const formOf = (row: StoredFinding): string =>
    [keyOf(row), row.alert_id, row.severity, row.time.getTime(), !row.settle_at].join();
  const [oldForms, newForms] = [new Set(before.map(formOf)), new Set(rows.map(formOf))];
  const added = rows.filter((row) => !oldForms.has(formOf(row)));
  const [gained, lost] = [byAlert(added), byAlert(before.filter((row) => !newForms.has(formOf(row))))];
  await ensureAlerts(context, added, [...lost.keys()]);
  await changeAlerts(sql, { projectId, quiet, ids: [...gained.keys(), ...lost.keys()] }, async (changes) => {
    for (const alert of changes.alerts) {
      const own = gained.get(alert.id) ?? [];
      const counted = [
        ...own.map(({ severity, time }) => ({ severity, time, count: 1 })),
        ...(lost.get(alert.id) ?? []).map(({ severity, time }) => ({ severity, time, count: -1 })),
      ];
      await countChanges(sql, projectId, alert, counted, changes.now);
      alert.facts = own.findLast(({ time }) => time >= alert.lastSeenAt)?.facts ?? alert.facts;
      if (alert.count === 0 && !quiet) changes.apply(alert, { type: 'emptied' });
    }
    const wasSettled = new Set(before.filter((row) => !row.settle_at).map(({ id }) => id));
    await settle(
      context,
      changes,
      added.filter((row) => !row.settle_at && !wasSettled.has(row.id)),
      before,
    );
  });
}
