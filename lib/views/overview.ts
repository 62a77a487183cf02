import type { Access } from '@/lib/access/access';
import { type AlertRow, listAlerts } from '@/lib/alerts/list-alerts';
import {
  countOpenAlerts,
  findingsOverTime,
  type RiskyTool,
  riskiestTools,
  type SeverityCounts,
} from '@/lib/alerts/overview';
import { type HealthView, viewHealth } from '@/lib/health/view-health';
import { countSessions, type SessionCounts } from '@/lib/sessions/count-sessions';
import type { Period } from './period';

export interface OverviewView {
  open: SeverityCounts;
  /** The gravest open alerts, whatever the period. */
  alerts: AlertRow[];
  points: ({ time: number } & SeverityCounts)[];
  tools: RiskyTool[];
  sessions: SessionCounts;
  health: HealthView;
}

export async function viewOverview(access: Access, period: Period, zone: string): Promise<OverviewView> {
  const [open, alerts, points, tools, sessions, health] = await Promise.all([
    countOpenAlerts(access),
    listAlerts(access, { status: 'open', sort: 'severity', order: 'desc' }, 5),
    findingsOverTime(access, period, zone),
    riskiestTools(access, period),
    countSessions(access, period),
    viewHealth(access),
  ]);
  return { open, alerts: alerts.items, points, tools, sessions, health };
}
