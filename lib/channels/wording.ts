import { type AlertMessage, EVENT_LABELS } from '@/lib/alerts/message';
import { publicUrl } from '@/lib/public-url';
import { alertPath, projectPath } from '@/lib/views/paths';

export function linkOf({ event, project, alert }: AlertMessage): string {
  return publicUrl() + (event === 'test' ? `${projectPath(project)}/settings/channels` : alertPath(project, alert.id));
}

/** Holds no name that came from a trace. */
export function headlineOf({ event, alert }: AlertMessage): string {
  return `[${alert.severity}] ${event === 'opened' ? '' : `${EVENT_LABELS[event]}: `}${alert.title}`;
}

export function detailsOf({ project, actor, alert }: AlertMessage): string[] {
  const { agent, tool, target, rule, count } = alert;
  return Object.entries({
    Project: project,
    Agent: agent,
    Tool: tool,
    Target: target,
    Rule: rule,
    Findings: count,
    By: actor,
  })
    .filter(([, value]) => value)
    .map(([label, value]) => `${label}: ${value}`);
}
