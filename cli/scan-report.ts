import colors from 'picocolors';
import type { Analysis } from '@/lib/analysis/analyse';
import type { Field, Link } from '@/lib/lineage/types';
import { describeFinding } from '@/lib/rules/describe';
import { type Finding, type Pointer, SEVERITIES, type Severity } from '@/lib/rules/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { Step } from '@/lib/session/types';
import { plural, visible } from './terminal';

type Mask = (text: string) => Masked;

const CONTEXT_LENGTH = 40;
const MAX_QUOTE_LENGTH = 120;
const paint = colors.createColors(colors.isColorSupported && Boolean(process.stdout.isTTY));
const SEVERITY_COLORS = { low: paint.dim, medium: paint.yellow, high: paint.red, critical: paint.magenta };

function nameOf(step: Step): string {
  if (step.kind === 'tool_call') return `${step.tool} argument`;
  if (step.kind === 'tool_result') return `${step.tool} ${step.failed ? 'error' : 'result'}`;
  if (step.kind === 'tool_description') return `${step.definition.name} description`;
  if (step.kind === 'system') return 'system prompt';
  return step.kind === 'user' ? 'user message' : step.kind;
}

function placeOf({ step, path }: Field, mask: Mask): string {
  return visible(mask(`${nameOf(step)} ${path}`.trim()));
}

function excerpt(written: string, { start, end }: Pointer): string {
  // Stack traces are indented with tabs, which hide nothing.
  const text = written.replaceAll('\t', ' ');
  const from = Math.max(0, start - CONTEXT_LENGTH);
  const isCut = end - start > MAX_QUOTE_LENGTH;
  const quote = text.slice(start, Math.min(end, start + MAX_QUOTE_LENGTH));
  const after = isCut ? '' : text.slice(end, end + CONTEXT_LENGTH);
  const tail = isCut || end + CONTEXT_LENGTH < text.length ? '…' : '';
  const before = text.slice(from, start);
  return `${from > 0 ? '…' : ''}${visible(before)}${paint.bold(`«${visible(quote)}»`)}${visible(after)}${tail}`;
}

function reportFinding(finding: Finding, { session, lineage }: Analysis, mask: Mask): string[] {
  const places: [string, Pointer | undefined][] = [
    ['from', finding.source],
    ...finding.hops.map((hop): [string, Pointer] => ['via', hop]),
    [finding.source ? 'into' : 'in', finding.sink],
  ];
  return [
    `  ${SEVERITY_COLORS[finding.severity](finding.severity.toUpperCase().padEnd(8))} ${paint.bold(finding.rule)}`,
    `    ${visible(describeFinding(finding))}`,
    ...places.flatMap(([label, pointer]) => {
      const step = session.steps.find(({ id }) => id === pointer?.step);
      const field = step && lineage.fieldsOf(step).find(({ path }) => path === pointer?.path);
      if (!field || !pointer) return [];
      return `    ${paint.dim(`${label.padEnd(4)} ${placeOf(field, mask)}:`)} ${excerpt(mask(field.text), pointer)}`;
    }),
  ];
}

function reportLink({ start, end, match, sources: [source] }: Link, reply: string, mask: Mask): string {
  const origin = source ? `← ${placeOf(source.field, mask)} ${paint.dim(`(${match})`)}` : paint.yellow('unsourced');
  return `    «${visible(reply.slice(start, end))}» ${origin}`;
}

export function reportSession(analysis: Analysis, mask: Mask, withLineage: boolean): string {
  const { session, lineage, findings } = analysis;
  const calls = session.steps.filter(({ kind }) => kind === 'tool_call').length;
  const ranked = findings.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  const lines = [
    `${paint.bold(visible(mask(session.id)))} ${paint.dim(`(agent ${visible(session.agent)}, ${plural(calls, 'tool call')})`)}`,
    ...ranked.flatMap((finding) => reportFinding(finding, analysis, mask)),
  ];
  for (const step of withLineage ? session.steps : []) {
    if (step.kind !== 'reply') continue;
    const reply = mask(step.text);
    lines.push(`  ${paint.cyan('reply')} ${visible(reply)}`);
    for (const link of lineage.linksOf(step)) lines.push(reportLink(link, reply, mask));
  }
  return `${lines.join('\n')}\n`;
}

export function reportTotals(sessions: number, totals: Record<Severity, number>): string {
  const counts = SEVERITIES.filter((severity) => totals[severity] > 0)
    .reverse()
    .map((severity) => SEVERITY_COLORS[severity](`${totals[severity]} ${severity}`));
  return `${plural(sessions, 'session')} scanned: ${counts.length ? counts.join(', ') : 'no findings'}.`;
}
