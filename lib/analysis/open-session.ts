import { LRUCache } from 'lru-cache';
import { type Access, demand } from '@/lib/access/access';
import { logView } from '@/lib/access/log-access';
import { type ListedFinding, toListedFinding } from '@/lib/alerts/list-findings';
import { openPlaces, type Places } from '@/lib/alerts/places';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { loadTraces } from '@/lib/evidence/load';
import { type Vault, vaultOf } from '@/lib/keys/vault';
import { createLineage } from '@/lib/lineage/lineage';
import type { Lineage } from '@/lib/lineage/types';
import type { Telemetry } from '@/lib/otlp/types';
import { currentKeyOf, fateOfSession } from '@/lib/retention/view-closed';
import type { RulesConfig } from '@/lib/rules/config';
import { createMasker, type Masked } from '@/lib/sensitive/mask';
import { foldSession } from '@/lib/session/fold';
import { sizeOf } from '@/lib/session/size';
import type { Session } from '@/lib/session/types';
import { singleton } from '@/lib/singleton';
import { currentConfig } from '@/lib/tuning/current-config';
import { loadExtracts } from './extracts';

/** `session` and `lineage` are unmasked. Their text leaves the server only through `mask`. */
export interface OpenSession {
  key: string;
  session: Session;
  lineage: Lineage;
  config: RulesConfig;
  mask(text: string): Masked;
  findings: (ListedFinding & Places)[];
}

type Folded = Pick<OpenSession, 'session' | 'lineage'>;

/** Each click on a session's page is a request, and should not index the session again. */
const recent = singleton(
  'open-sessions',
  () =>
    new LRUCache<string, Folded>({
      max: 20,
      maxSize: 16_000_000,
      sizeCalculation: ({ session }) => sizeOf(session),
      ttl: 60_000,
      ttlAutopurge: true,
    }),
);

async function fold(vault: Vault, key: string): Promise<Folded | undefined> {
  const { rows } = await pool().query<{ version: string }>(
    'SELECT sum(revision + 1::bigint) AS version FROM extracts WHERE project_id = $1 AND session_key = $2',
    [vault.projectId, key],
  );
  const cacheKey = `${key}/${rows[0]?.version}`;
  const known = recent().get(cacheKey);
  if (known) return known;
  const extracts = await loadExtracts(pool(), vault, [key]);
  if (extracts.length === 0) return undefined;
  const session = foldSession(extracts.map(({ extract }) => extract));
  const folded = { session, lineage: createLineage(session) };
  recent().set(cacheKey, folded);
  return folded;
}

export async function openSession(access: Access, key: string): Promise<OpenSession | undefined> {
  const projectId = demand(access, 'read-content');
  if (!/^[0-9a-f]{32}$/.test(key)) return undefined;
  const vault = await vaultOf(projectId);
  const [fate, folded, config, rows] = await Promise.all([
    fateOfSession(projectId, key),
    fold(vault, key),
    currentConfig(pool(), vault),
    db().finding.findMany({ where: { projectId, sessionKey: key }, orderBy: [{ time: 'asc' }, { id: 'asc' }] }),
  ]);
  if (fate || !folded) return undefined;
  const findings = rows.map((row) => ({ ...toListedFinding(row), ...openPlaces(vault, row.id, row.sealedPlaces) }));
  return { key, ...folded, config, mask: createMasker(folded.session, config), findings };
}

/** For showing it to someone, which the access log records. */
export async function viewSession(access: Access, key: string): Promise<OpenSession | undefined> {
  const opened = await openSession(access, key);
  if (opened) await logView(access, 'session.view', key);
  return opened;
}

/** By the id that the sender gave it, or by its key, which keeps an id that is personal data out of the URL. */
export async function openSessionById(access: Access, idOrKey: string): Promise<OpenSession | undefined> {
  const key = await currentKeyOf(access.project.id, idOrKey);
  return (await viewSession(access, key)) ?? viewSession(access, idOrKey);
}

/** The unmasked records of these traces. A trace may hold other sessions' spans too. */
export async function loadSessionTelemetry(access: Access, traceIds: string[]): Promise<Telemetry[]> {
  const vault = await vaultOf(demand(access, 'read-content'));
  return (await loadTraces(pool(), vault, traceIds)).map((trace) => trace.read());
}
