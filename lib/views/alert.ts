import { type Access, can } from '@/lib/access/access';
import { alertHistory, type HistoryEntry } from '@/lib/alerts/history';
import { type AlertRow, findAlert } from '@/lib/alerts/list-alerts';
import { type ListedFinding, pageOfFindings } from '@/lib/alerts/list-findings';
import { viewSession } from '@/lib/analysis/open-session';
import { ruleById } from '@/lib/rules/catalogue';
import type { Pointer } from '@/lib/rules/types';
import { type Detail, viewPlace } from './session/places';
import { resolve } from './session/selection';
import type { PlaceView } from './session/types';

const LATEST_FINDINGS = 6;
const MOST_HOPS = 12;

export interface EvidenceView {
  source?: PlaceView;
  hops: PlaceView[];
  sink?: PlaceView;
}

export interface AlertView {
  alert: AlertRow;
  runbook?: string;
  tags: string[];
  findings: ListedFinding[];
  history: HistoryEntry[];
  /** The finding whose evidence is shown. */
  shown?: ListedFinding;
  evidence?: EvidenceView;
  /** Why there is no evidence to show. */
  missing?: string;
}

async function viewEvidence(
  access: Access,
  shown: ListedFinding | undefined,
): Promise<Pick<AlertView, 'evidence' | 'missing'>> {
  if (!shown) return { missing: 'Evidence that arrived later has withdrawn every finding of this alert.' };
  if (!shown.sessionKey) return {};
  if (!can(access, 'read-content')) return { missing: 'Your role shows names and flows, but no content.' };
  const opened = await viewSession(access, shown.sessionKey);
  const finding = opened?.findings.find(({ id }) => id === shown.id);
  if (!opened || !finding) return { missing: 'The content of this session is no longer stored.' };
  const place = (pointer: Pointer | undefined, detail: Detail): PlaceView | undefined => {
    const range = pointer && resolve(opened, pointer);
    return range && viewPlace(opened, range, detail);
  };
  const hops = finding.hops.slice(0, MOST_HOPS).flatMap((hop) => place(hop, 'brief') ?? []);
  return { evidence: { source: place(finding.source, 'full'), hops, sink: place(finding.sink, 'full') } };
}

/** With the evidence of one of its latest findings: the one asked for, or else the newest. */
export async function viewAlert(access: Access, alertId: string, findingId?: string): Promise<AlertView | undefined> {
  const alert = await findAlert(access, alertId);
  if (!alert) return undefined;
  const [{ items: findings }, history] = await Promise.all([
    pageOfFindings(access, { alertId, limit: LATEST_FINDINGS }),
    alertHistory(access, alertId),
  ]);
  const shown = findings.find(({ id }) => id === findingId) ?? findings[0];
  const rule = ruleById(alert.rule);
  return {
    alert,
    runbook: rule?.runbook,
    tags: rule?.tags ?? [],
    findings,
    history,
    shown,
    ...(await viewEvidence(access, shown)),
  };
}
