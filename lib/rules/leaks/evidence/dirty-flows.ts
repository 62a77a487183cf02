import { groupBy } from '@/lib/collections';
import type { Field, Link, Range } from '@/lib/lineage/types';
import type { Hit, RuleContext } from '@/lib/rules/define-rule';
import { nameOf } from '@/lib/sensitive/field-values';
import { perStep } from '@/lib/session/per-step';
import type { Step, ToolResultStep } from '@/lib/session/types';
import { argumentWith, literalIn, namesField } from './dirty-copies';
import { type Dirt, dirtIn } from './dirty-results';
import { textOf } from './flows';
import { flowHit } from './wording';

/** A faulty value, or something that rests on it, in a reply. */
export interface DirtyFlow {
  dirt: Dirt;
  sink: Range;
  hops: Range[];
}

/** The fields that rest on a faulty value, each with the way that led to it. */
type Tainted = Map<Field, Range[]>;

const MAX_HOPS = 20;
/** How many replies and calls after a fault are searched for it. This keeps a long session's cost linear. */
const MAX_DISTANCE = 60;
const MAX_STEPS = 4 * MAX_DISTANCE;
const MAX_FAULTS_A_RESULT = 20;

/** Of a stale record, only figures go out of date. Of a long text, only the faulty part is wrong. */
function restsOn(dirt: Dirt, link: Link, origin: Field): boolean {
  if (dirt.kind === 'stale') return /\d/.test(link.text) && !/\bid$/.test(nameOf(origin.path));
  return dirt.kind === 'contradiction' || dirt.end - dirt.start === origin.text.length;
}

function placeIn(
  { lineage }: RuleContext,
  step: Step,
  dirt: Dirt,
  tainted: Tainted,
): Omit<DirtyFlow, 'dirt'> | undefined {
  const fields = lineage.fieldsOf(step);
  const literal = step.kind === 'tool_call' ? argumentWith(dirt, fields) : fields[0] && literalIn(dirt, fields[0]);
  if (literal) return { sink: literal, hops: [] };
  for (const link of tainted.size > 0 ? lineage.linksOf(step) : []) {
    const [source] = link.sources;
    const hops = source && tainted.get(source.field);
    if (!source || !hops) continue;
    if (hops.length > 0) return { sink: link, hops: [...hops, source] };
    if (restsOn(dirt, link, source.field)) return { sink: link, hops };
  }
  return undefined;
}

/** Follows one faulty value through the calls that it fed, to the first place in each reply that rests on it. */
function follow(context: RuleContext, dirt: Dirt, sinks: Step[], answers: Map<string, ToolResultStep>): DirtyFlow[] {
  const tainted: Tainted = new Map(dirt.kind === 'null' ? [] : dirt.affects.map((field) => [field, []]));
  return sinks.flatMap((step) => {
    const place = placeIn(context, step, dirt, tainted);
    if (!place) return [];
    const answer = answers.get(step.id);
    const way = [...place.hops, place.sink].slice(-MAX_HOPS);
    for (const field of answer && !answer.failed ? context.lineage.fieldsOf(answer) : []) tainted.set(field, way);
    return step.kind === 'reply' ? [{ dirt, ...place }] : [];
  });
}

/** The rows of a table repeat one fault. */
function distinct(dirt: Dirt[]): Dirt[] {
  const keyOf = (one: Dirt): string =>
    one.affects.length > 1 ? one.field.path : `${nameOf(one.field.path)} ${textOf(one)}`;
  return [...groupBy(dirt, keyOf).values()].map(([first]) => first).slice(0, MAX_FAULTS_A_RESULT);
}

export function dirtyFlows(context: RuleContext, maxAgeSeconds?: number): DirtyFlow[] {
  const { session, results } = context;
  const answers = new Map(results.map((result) => [result.callStep, result]));
  function flowsFrom(order: number): DirtyFlow[] {
    const sinks = session.steps
      .slice(order, order + MAX_STEPS)
      .filter((step) => step.kind === 'tool_call' || (step.kind === 'reply' && !step.subAgent))
      .slice(0, MAX_DISTANCE);
    const dirt = distinct(dirtIn(context, session.steps[order] as ToolResultStep, maxAgeSeconds));
    return dirt.flatMap((one) => follow(context, one, sinks, answers));
  }
  // A result's flows can change until the last step that is searched for them has come.
  const flowsEndingAt = perStep(session, `dirty flows ${maxAgeSeconds}`, (end) =>
    flowsFrom(context.orderOf(end) - MAX_STEPS),
  );
  const flows = results.toReversed().flatMap((result) => {
    if (dirtIn(context, result, maxAgeSeconds).length === 0) return [];
    const end = session.steps[context.orderOf(result) + MAX_STEPS];
    return end ? flowsEndingAt(end) : flowsFrom(context.orderOf(result));
  });
  // When two fields hold the same null, the one that the sentence names is the source.
  const byNaming = groupBy(flows, ({ dirt, sink }) => namesField(dirt, sink));
  return [...(byNaming.get(true) ?? []), ...(byNaming.get(false) ?? [])];
}

export function dirtyHit({ dirt, sink, hops }: DirtyFlow): Hit {
  const through = hops.filter(({ field }) => field.step.kind === 'tool_call').length;
  return { ...flowHit(textOf(dirt), dirt, sink, { kind: dirt.kind, through }), hops };
}
