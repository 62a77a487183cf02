import type { TimedEvent } from './events';
import { CAUSES, STEPS } from './names';

const ORIGINS = {
  alert: 'from an alert',
  session: 'from a session',
  fragment: 'from a selected fragment',
  outside: 'for data that was seen outside',
};
const EXPORTS = {
  markdown: 'exported the report as Markdown',
  json: 'exported the report as JSON',
  print: 'opened the report for printing',
  case: 'saved a regression case',
};
const PLAIN = {
  renamed: 'changed the title',
  commented: 'commented',
  'fix-added': 'added a fix item',
  'fix-done': 'completed a fix item',
  'fix-reopened': 'reopened a fix item',
  'fix-removed': 'removed a fix item',
};

/** Follows the name of whoever did it. */
export function describeEvent(event: TimedEvent): string {
  switch (event.kind) {
    case 'opened':
      return `opened the incident ${ORIGINS[event.from]}`;
    case 'assigned':
      return event.owner ? `made ${event.owner} the owner` : 'removed the owner';
    case 'rated':
      return `set the severity to ${event.severity}`;
    case 'moved':
      return event.status === 'open' ? 'reopened the incident' : `marked the incident ${event.status}`;
    case 'linked':
    case 'unlinked':
      return `${event.kind} ${event.what === 'alert' ? 'an alert' : 'a session'}`;
    case 'reviewed':
      return event.cause
        ? `set the root cause to ${CAUSES[event.cause].toLowerCase()}`
        : `${event.verdict} the ${STEPS[event.step].title.toLowerCase()} step`;
    case 'policy-applied':
      return `applied a new policy to ${event.tool}, as version ${event.version} of the configuration`;
    case 'exported':
      return EXPORTS[event.format];
    default:
      return PLAIN[event.kind];
  }
}
