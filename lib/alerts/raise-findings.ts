import type { Sql } from '@/lib/db/pool';
import type { Vault } from '@/lib/keys/vault';
import { exceptionFor } from '@/lib/rules/tuning';
import type { Finding } from '@/lib/rules/types';
import { currentConfig } from '@/lib/tuning/current-config';
import { type FindingRow, STORED_COLUMNS, type StoredFinding, toFindingRow } from './finding-row';
import { ensureAlerts, replaceFindings } from './update-alerts';

/** Its names and facts must be safe to store in plain. Each new identity is a recurrence, which reopens its alert. */
export interface RaisedFinding extends Omit<Finding, 'traceId' | 'hops'>, Partial<Pick<Finding, 'traceId' | 'hops'>> {
  agent: string;
  environment?: string | null;
  /** A session that shows it, if there is one. */
  sessionKey?: string;
}

/**
 * Stores findings that come from comparing sessions, unless an exception covers them. Raising one again adds nothing,
 * though with the same time it can point the finding at another session. `sql` must be in a transaction; call it once
 * in each, since it locks the alerts. Earlier findings of the identities in `replaces` are withdrawn wherever they
 * point, unless they are raised again.
 */
export async function raiseFindings(
  sql: Sql,
  vault: Vault,
  findings: RaisedFinding[],
  { quiet, replaces = [] }: { quiet: boolean; replaces?: { rule: string; identity: string }[] },
): Promise<void> {
  if (findings.length + replaces.length === 0) return;
  const config = await currentConfig(sql, vault);
  const byId = new Map<string, FindingRow>();
  for (const { traceId = '', hops = [], sessionKey = '', ...finding } of findings) {
    if (exceptionFor(finding.rule, config, { ...finding, value: '' })) continue;
    const row = toFindingRow(vault, { ...finding, traceId, hops }, { ...finding, sessionKey });
    byId.set(row.id, { ...row, is_raised: true });
  }
  const rows = [...byId.values()];
  const context = { sql, vault, quiet };
  // The locks come first, so that what is read next includes what another server has just raised.
  await ensureAlerts(context, rows);
  const ids = [vault.projectId, [...byId.keys()]];
  const known = await sql.query('SELECT id FROM settled_findings WHERE project_id = $1 AND id = ANY($2)', ids);
  const { rows: before } = await sql.query<StoredFinding>(
    `SELECT ${STORED_COLUMNS} FROM findings
     WHERE project_id = $1
       AND (id = ANY($2) AND (time = ANY($3) OR session_key = ANY($4)) OR rule = ANY($5) AND id = ANY($6))`,
    [
      ...ids,
      rows.map(({ time }) => time),
      rows.map((row) => row.session_key),
      [...new Set(replaces.map(({ rule }) => rule))],
      replaces.map(({ identity }) => vault.digest('finding', identity)),
    ],
  );
  const skipped = new Set<string>(known.rows.map(({ id }) => id));
  for (const { id } of before) skipped.delete(id);
  for (const { identity } of replaces) skipped.delete(vault.digest('finding', identity));
  await replaceFindings(
    context,
    before,
    rows.filter(({ id }) => !skipped.has(id)),
  );
}
