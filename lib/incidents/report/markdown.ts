import type { Excerpt } from '@/lib/views/excerpt';
import { CAUSES, incidentName, incidentPath } from '../names';
import type { IncidentView } from '../view-incident';
import type { EvidenceView } from '../view-replay';
import { code, prose } from './markdown-text';

const timeOf = (time: Date): string => `${time.toISOString().slice(0, 19).replace('T', ' ')} UTC`;
const bullets = (items: string[], whenNone = ''): string => items.map((item) => `- ${item}`).join('\n') || whenNone;

function quoted({ text, offset, total }: Excerpt): string {
  return code((offset > 0 ? '…' : '') + text + (offset + text.length < total ? '…' : ''));
}

function evidenceLine({ label, place, quote }: EvidenceView): string[] {
  const where = place && [
    place.role.replace('_', ' '),
    ...[place.tool, place.label].flatMap((name) => (name ? code(name) : [])),
  ];
  if (!where && !quote) return [];
  return [`${label}${where ? ` (${where.join(' ')}, turn ${place.turn})` : ''}${quote ? `: ${quoted(quote)}` : ''}`];
}

function stepBlocks({ title, answer, missing, evidence, review }: IncidentView['steps'][number], at: number): string[] {
  const verdict = review?.verdict === 'confirmed' ? 'Confirmed' : 'Corrected';
  return [
    `### ${at + 1}. ${title}`,
    prose(answer),
    missing ? `**Missing:** ${prose(missing)}` : '',
    bullets(evidence.flatMap(evidenceLine)),
    review ? `**${verdict}** by ${prose(review.by)}${review.note ? `: ${prose(review.note)}` : '.'}` : '',
  ];
}

function frozenBlocks({ findings, tools }: IncidentView['frozen']): string[] {
  return [
    '## Findings, as they were',
    bullets(
      [...new Set(findings.map(({ rule, severity, sentence }) => `${code(rule)}, ${severity}: ${prose(sentence)}`))],
      'None.',
    ),
    ...(tools.length > 0 ? ['## Tools, as they were'] : []),
    ...tools.flatMap(({ name, policy, versions }) => [
      `### ${code(name)}`,
      bullets([
        `Policy: ${policy ? code(policy) : 'none'}`,
        ...versions.map(
          ({ hash, review, description }) => `Version ${hash.slice(0, 8)}, ${review}: ${quoted(description)}`,
        ),
      ]),
    ]),
  ];
}

/** Recorded and typed text stays text: it can make no link, image or HTML in any renderer. */
export function toMarkdown(incident: IncidentView, project: string, origin: string): string {
  const { number, title, owner, cause, suggestedCauses, fixes, alerts, sessions, timeline } = incident;
  const blocks = [
    `# ${incidentName(number)}: ${prose(title)}`,
    bullets([
      `**Status:** ${incident.status}`,
      `**Severity:** ${incident.severity}`,
      `**Owner:** ${owner ? prose(owner.name) : 'nobody'}`,
      `**Agent:** ${code(incident.agent)}`,
      `**Opened:** ${timeOf(incident.createdAt)}`,
      `**Root cause:** ${cause ? CAUSES[cause] : 'not confirmed yet'}`,
      `**In Headwater:** ${code(origin + incidentPath(project, incident.id))}`,
    ]),
    'Personal data and confidential values are masked, and credentials stand as markers.',
    '## Replay',
    ...incident.steps.flatMap(stepBlocks),
    ...(suggestedCauses.length > 0 ? ['## Suggested causes'] : []),
    ...suggestedCauses.flatMap((one) => [
      `### ${one.title} (${one.confidence})`,
      prose(one.reasons.join(' ')),
      one.id === cause ? '' : bullets(one.fixes.map((fix) => `Suggested: ${prose(fix)}`)),
    ]),
    '## Fix items',
    bullets(
      fixes.map(({ done, text }) => `[${done ? 'x' : ' '}] ${prose(text)}`),
      'None yet.',
    ),
    '## Linked alerts and sessions',
    bullets(
      [
        ...alerts.map(({ severity, sentence }) => `Alert, ${severity}: ${prose(sentence)}`),
        ...sessions.map(({ sessionId, start }) =>
          sessionId && start ? `Session ${code(sessionId)}, ${timeOf(start)}` : 'A session that is no longer stored',
        ),
      ],
      'None.',
    ),
    ...frozenBlocks(incident.frozen),
    '## Timeline',
    bullets(
      timeline.map(
        ({ time, actor, summary, text }) =>
          `${timeOf(time)}: ${prose(`${actor} ${summary}${text ? `: ${text}` : ''}`)}`,
      ),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
