import type { Range } from '@/lib/lineage/types';
import { createContext } from '@/lib/rules/context';
import type { RuleContext } from '@/lib/rules/define-rule';
import { type Pointer, SEVERITIES } from '@/lib/rules/types';
import type { Step, ToolCallStep } from '@/lib/session/types';
import { resolve } from '@/lib/views/session/selection';
import { isSink } from '@/lib/views/session/steps';
import type { FrozenFinding, Recording, Scene, Trail } from './types';

const MOST_OTHERS = 12;
const MOST_HOPS = 12;

export const overlap = (a: Range | undefined, b: Range): boolean =>
  a?.field === b.field && a.start < b.end && b.start < a.end;

function toolOf(step: Step | undefined): string {
  if (step?.kind === 'tool_description') return step.definition.name;
  return step?.kind === 'tool_call' || step?.kind === 'tool_result' ? step.tool : '';
}

/** A finding with no sink still concerns a call: the one at its time, or the first that followed its source. */
function callOf({ calls, orderOf }: RuleContext, finding: FrozenFinding, source?: Range): ToolCallStep | undefined {
  const own = calls.filter(({ tool }) => tool === finding.tool);
  if (!source) return own.findLast(({ time }) => time <= finding.time) ?? own.at(-1);
  const isDescription = source.field.step.kind === 'tool_description';
  return isDescription ? own.find((call) => orderOf(call) > source.field.order) : undefined;
}

/** A finding on stale data points at the date that proves it, but what travels is the value beside it. */
function valueAt({ lineage }: RuleContext, { finding, source, hops, sink }: Partial<Trail>): Range | undefined {
  const next = hops?.[0] ?? sink;
  if (finding?.rule !== 'dirty-data-in-reply' || !next) return source;
  const beside = lineage.trace(next).sources.filter(({ field }) => field.step === source?.field.step);
  return beside.some(({ field }) => field === source?.field) ? source : (beside[0] ?? source);
}

function trailOf(context: RuleContext, found: Partial<Trail>): Trail {
  const { finding, sink } = found;
  const { lineage, session, orderOf } = context;
  const traced = sink && !found.source ? lineage.trace(sink).sources[0] : undefined;
  const chain = traced ? lineage.chainOf(traced).slice(0, MOST_HOPS / 2) : [];
  // An argument that the user gave only says which record was wanted. The value started in the result.
  const fed = chain.findIndex(({ sources }) => !sources[0] || sources[0].kind === 'user');
  const earlier = chain.slice(0, fed < 0 ? undefined : fed).flatMap((link) => [link, ...link.sources.slice(0, 1)]);
  const [source, ...hops] = traced ? [traced, ...earlier].reverse() : [valueAt(context, found), ...(found.hops ?? [])];
  const sinkStep = sink?.field.step;
  const call =
    sinkStep?.kind === 'tool_call' ? sinkStep : finding && !sink ? callOf(context, finding, source) : undefined;
  return {
    finding,
    source,
    hops: hops.filter((hop) => hop !== undefined),
    sink,
    call,
    tool: call?.tool || toolOf(source?.field.step) || finding?.tool || '',
    order: sink?.field.order ?? (call && orderOf(call)) ?? source?.field.order ?? session.steps.length - 1,
  };
}

function selectedTrail(context: RuleContext, range: Range, trails: Trail[]): Trail {
  const known = trails.find(({ sink, source, hops }) => [sink, source, ...hops].some((one) => overlap(one, range)));
  if (known) return known;
  if (isSink(range.field)) return trailOf(context, { sink: range });
  const sink = context.lineage.usesOf(range.field).find(({ sources }) => sources.some((one) => overlap(one, range)));
  return trailOf(context, { source: range, sink });
}

/** The gravest first, then a whole flow before a weakness, then the earliest. */
function byWeight(a: FrozenFinding, b: FrozenFinding): number {
  return (
    SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
    Number(Boolean(b.sink)) - Number(Boolean(a.sink)) ||
    a.time - b.time
  );
}

export function sceneOf({ session, lineage, snapshot }: Recording): Scene {
  const context = createContext(session, lineage, snapshot.config);
  const rangeAt = (pointer: Partial<Pointer> & Pick<Pointer, 'step' | 'path'>): Range | undefined =>
    resolve({ session, lineage }, pointer);
  const { findingId, selection } = snapshot.focus;
  const selected = selection && rangeAt(selection);
  const isPointedAt = ({ id, sink, source }: FrozenFinding): boolean =>
    id === findingId || Boolean(selected && [sink, source].some((one) => one && overlap(rangeAt(one), selected)));

  const ranked = snapshot.findings.toSorted(byWeight);
  const distinct = new Map<string, FrozenFinding>();
  for (const finding of [...ranked.filter(isPointedAt), ...ranked]) {
    const kind = JSON.stringify([finding.rule, finding.tool, finding.target]);
    if (!distinct.has(kind) && distinct.size <= MOST_OTHERS) distinct.set(kind, finding);
  }
  const trails = [...distinct.values()].map((finding) =>
    // That monitor points at some argument of a call, but it is about the number of calls.
    finding.rule === 'privileged-call-rate'
      ? trailOf(context, { finding })
      : trailOf(context, {
          finding,
          sink: finding.sink && rangeAt(finding.sink),
          source: finding.source && rangeAt(finding.source),
          hops: finding.hops.slice(0, MOST_HOPS).flatMap((hop) => rangeAt(hop) ?? []),
        }),
  );
  const lead = selected ? selectedTrail(context, selected, trails) : trails[0];
  return { ...context, snapshot, lead, others: trails.filter((trail) => trail !== lead) };
}

export const trailsOf = ({ lead, others }: Scene): Trail[] => (lead ? [lead, ...others] : others);

export const placesOf = ({ source, hops, sink }: Trail): Range[] =>
  [source, ...hops, sink].filter((place) => place !== undefined);

/** The trail itself, and the findings on the same call, which tell what led to it. */
export function alongside(scene: Scene, trail: Trail): Trail[] {
  return [trail, ...trailsOf(scene).filter((other) => other !== trail && trail.call && other.call === trail.call)];
}

/** The index of the step that the replay is about. */
export const momentOf = ({ lead, session }: Scene): number => lead?.order ?? session.steps.length - 1;
