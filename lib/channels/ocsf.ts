import { type AlertMessage, isClosing } from '@/lib/alerts/message';
import { ruleById } from '@/lib/rules/catalogue';
import { linkOf } from './wording';

const DETECTION_FINDING = 2004;
const ACTIVITIES = { Create: 1, Update: 2, Close: 3 };
const SEVERITIES = { low: [2, 'Low'], medium: [3, 'Medium'], high: [4, 'High'], critical: [5, 'Critical'] } as const;
const STATUSES = {
  open: [1, 'New'],
  acknowledged: [2, 'In Progress'],
  snoozed: [3, 'Suppressed'],
  false_positive: [3, 'Suppressed'],
  resolved: [4, 'Resolved'],
} as const;

/** An OCSF 1.5.0 Detection Finding. One alert is one finding, which its events create, update and close. */
export function toOcsf(message: AlertMessage): object {
  const { event, alert } = message;
  const rule = ruleById(alert.rule);
  const activity = isClosing(message) ? 'Close' : event === 'opened' || event === 'test' ? 'Create' : 'Update';
  const [severity_id, severity] = SEVERITIES[alert.severity];
  const [status_id, status] = STATUSES[event === 'withdrawn' ? 'resolved' : alert.status];
  const resources = Object.entries({ agent: alert.agent, tool: alert.tool, target: alert.target });
  return {
    category_uid: 2,
    category_name: 'Findings',
    class_uid: DETECTION_FINDING,
    class_name: 'Detection Finding',
    activity_id: ACTIVITIES[activity],
    activity_name: activity,
    type_uid: DETECTION_FINDING * 100 + ACTIVITIES[activity],
    type_name: `Detection Finding: ${activity}`,
    time: Date.parse(message.time),
    ...{ severity_id, severity, status_id, status },
    status_code: event,
    is_alert: activity !== 'Close' && event !== 'test',
    message: alert.sentence,
    count: alert.count,
    start_time: Date.parse(alert.firstSeenAt),
    end_time: Date.parse(alert.lastSeenAt),
    metadata: {
      version: '1.5.0',
      uid: message.id,
      tenant_uid: message.project,
      labels: rule?.tags,
      product: { name: 'Headwater', vendor_name: 'Headwater' },
    },
    finding_info: {
      uid: alert.id,
      title: alert.title,
      desc: alert.sentence,
      src_url: linkOf(message),
      first_seen_time: Date.parse(alert.firstSeenAt),
      last_seen_time: Date.parse(alert.lastSeenAt),
      analytic: { uid: alert.rule, name: alert.title, type_id: 1, type: 'Rule' },
    },
    resources: resources.filter(([, name]) => name).map(([type, name]) => ({ type, name })),
    remediation: rule && { desc: rule.runbook },
    unmapped: { actor: message.actor, assignee: alert.assignee ?? undefined },
  };
}
