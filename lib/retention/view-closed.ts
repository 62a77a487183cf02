import { type Access, demand } from '@/lib/access/access';
import { logView } from '@/lib/access/log-access';
import { type ListedFinding, toListedFinding } from '@/lib/alerts/list-findings';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { sessionKeyOf, vaultOf } from '@/lib/keys/vault';
import type { SessionRow } from '@/lib/sessions/list-sessions';
import { summaryOpener } from '@/lib/sessions/summary';
import { currentConfig } from '@/lib/tuning/current-config';
import { type Fate, loadClosures } from './closed-sessions';

export interface ExpiredSession {
  session: Omit<SessionRow, 'opening'>;
  findings: ListedFinding[];
  /** The session in which the conversation has gone on since. */
  nextKey?: string;
}

const MOST_FINDINGS = 200;

export async function fateOfSession(projectId: number, key: string): Promise<Fate | undefined> {
  return /^[0-9a-f]{32}$/.test(key) ? (await loadClosures(pool(), projectId, [key])).fateOf(key) : undefined;
}

export async function currentKeyOf(projectId: number, sessionId: string): Promise<string> {
  const key = sessionKeyOf(await vaultOf(projectId), sessionId);
  return (await loadClosures(pool(), projectId, [key])).currentKey(key);
}

/** What is left of a session whose content has expired. */
export async function viewExpired(access: Access, key: string): Promise<ExpiredSession | undefined> {
  const projectId = demand(access, 'read-content');
  if ((await fateOfSession(projectId, key)) !== 'expired') return undefined;
  const vault = await vaultOf(projectId);
  const nextKey = (await loadClosures(pool(), projectId, [key])).currentKey(key);
  const [row, next, findings, config] = await Promise.all([
    db().session.findFirst({ where: { projectId, key }, omit: { projectId: true, userKey: true } }),
    db().session.count({ where: { projectId, key: nextKey } }),
    db().finding.findMany({
      where: { projectId, sessionKey: key },
      orderBy: [{ severity: 'desc' }, { time: 'asc' }, { id: 'asc' }],
      take: MOST_FINDINGS,
    }),
    currentConfig(pool(), vault),
  ]);
  if (!row) return undefined;
  await logView(access, 'session.view', key);
  const { sealedSummary, ...names } = row;
  const { id, userId } = summaryOpener(vault, config)(key, sealedSummary);
  return {
    session: { ...names, id, userId },
    findings: findings.map(toListedFinding),
    nextKey: next ? nextKey : undefined,
  };
}

/** The API's answer for a session that cannot be opened: 410 with what is left if it has expired, or else nothing. */
export async function expiredAnswer(access: Access, idOrKey: string): Promise<Response | undefined> {
  const key = sessionKeyOf(await vaultOf(access.project.id), idOrKey);
  const expired = (await viewExpired(access, key)) ?? (await viewExpired(access, idOrKey));
  const error = 'The content of this session has expired.';
  return expired && Response.json({ error, key: expired.session.key, findings: expired.findings }, { status: 410 });
}
