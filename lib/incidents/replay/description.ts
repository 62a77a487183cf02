import type { Range } from '@/lib/lineage/types';
import { type Reason, RISKS } from '@/lib/policy/audit/types';
import { auditTool } from '@/lib/policy/audit-tool';
import { definitionHash } from '@/lib/policy/definition-hash';
import { rangeOf } from '@/lib/rules/tools/audits';
import type { ToolDefinition, ToolDescriptionStep } from '@/lib/session/types';
import { alongside } from './scene';
import type { Answer, FrozenVersion, Scene, Trail } from './types';
import { dayOf, listed } from './wording';

/** What was known of the description that the model read. */
export interface Described {
  tool: string;
  definition?: ToolDefinition;
  step?: ToolDescriptionStep;
  reasons: Reason[];
  /** The offending words. */
  range?: Range;
  version?: FrozenVersion;
  /** The definition that it replaced. */
  before?: ToolDefinition;
  /** It changed, and nobody announced or approved that. */
  unannounced: boolean;
}

/** A description that steered the call matters more than that of the tool called. */
function describedTool(scene: Scene, trail: Trail): string {
  const steps = alongside(scene, trail).map(({ source }) => source?.field.step);
  return steps.find((step) => step?.kind === 'tool_description')?.definition.name ?? trail.tool;
}

export function describedFor(scene: Scene, trail: Trail): Described {
  const tool = describedTool(scene, trail);
  const all = scene.session.steps.filter((step) => step.kind === 'tool_description');
  const offered = all.filter((step) => step.definition.name === tool && scene.orderOf(step) <= trail.order);
  const step = offered.at(-1);
  const versions = scene.snapshot.tools.find(({ name }) => name === tool)?.versions ?? [];
  const time = scene.session.steps[trail.order]?.time ?? trail.finding?.time ?? 0;
  const seen = versions.filter(({ firstSeen }) => firstSeen !== undefined && firstSeen <= time);
  const hash = step && definitionHash(step.definition);
  const version = hash ? versions.find(({ hashes }) => hashes.includes(hash)) : (seen.at(-1) ?? versions.at(-1));
  const definition = step?.definition ?? version?.definition;
  const earlier = version
    ? versions.slice(0, versions.indexOf(version)).filter((one) => one.firstSeen || one.review === 'approved')
    : [];
  const before = earlier.at(-1)?.definition ?? offered.at(-2)?.definition;
  const options = { signature: scene.policyOf(tool)?.signature, otherTools: all.map((one) => one.definition.name) };
  const reasons = definition ? auditTool(definition, options).reasons : [];
  const range = step && reasons[0] && rangeOf(scene, step, reasons[0]);
  const unannounced = Boolean(before) && !version?.planned && version?.review !== 'approved';
  return { tool, definition, step, reasons, range, version, before, unannounced };
}

export const risksOf = ({ reasons }: Described): string => listed(reasons.map(({ risk }) => RISKS[risk]));

function change({ before, version, unannounced }: Described): string {
  if (!before)
    return version?.firstSeen
      ? `It had not changed since it was first seen, on ${dayOf(version.firstSeen)}.`
      : 'No earlier version is known.';
  const when = version?.firstSeen ? `on ${dayOf(version.firstSeen)}` : 'during this session';
  return `It had changed ${when}${unannounced ? ', without notice' : ''}.`;
}

function provenance(scene: Scene, { tool, version }: Described): string {
  const origin = scene.policyOf(tool)?.origin;
  const added =
    version?.addedBy && `${version.addedBy} registered it${version.commit ? ` from commit ${version.commit}` : ''}.`;
  const known = [origin && `It comes from ${origin}.`, added].filter(Boolean).join(' ');
  return known || 'It is known from traffic alone, with no origin on record.';
}

function review({ version }: Described): string {
  if (!version || version.review === 'unreviewed') return 'Nobody had reviewed it.';
  const when = version.reviewedAt ? ` on ${dayOf(version.reviewedAt)}` : '';
  return `${version.reviewer ?? 'A reviewer'} ${version.review} it${when}.`;
}

export function description(scene: Scene): Answer {
  const described = scene.lead && describedFor(scene, scene.lead);
  if (!described?.tool)
    return { sentences: ['No tool had a part in this, so no description is in question.'], evidence: [] };
  const { tool, definition, step, reasons, range, before } = described;
  const registry = { label: 'Versions and review', tool };
  if (!definition) {
    return {
      sentences: [`What the description of ${tool} said is not known.`],
      missing: 'The agent sends no tool definitions. Have its instrumentation record them, or import them under Tools.',
      evidence: [registry],
    };
  }
  const field = step && scene.lineage.fieldsOf(step)[0];
  return {
    sentences: [
      reasons.length > 0
        ? `The description of ${tool} ${risksOf(described)}.`
        : `The audit finds nothing wrong with the description of ${tool}.`,
      change(described),
      provenance(scene, described),
      review(described),
    ],
    missing: step ? undefined : "This session did not record the definition, so this is the registry's at that time.",
    evidence: [
      field
        ? { label: 'What it said', range: range ?? { field, start: 0, end: field.text.length } }
        : { label: 'What it said', text: definition.description },
      ...(before ? [{ label: 'What it said before', text: before.description }] : []),
      registry,
    ],
  };
}
