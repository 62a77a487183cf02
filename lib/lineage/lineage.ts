import type { Session, Step } from '@/lib/session/types';
import { readFields } from './fields';
import { isSameText } from './fold';
import { Linker } from './linker';
import { traceRange } from './trace';
import type { Field, Lineage, Link, Source } from './types';

/** What has been worked out so far, by the order of the steps. */
interface Work {
  fields: Field[][];
  linker?: Linker;
}

export function createLineage({ steps }: Session): Lineage {
  return lineageOf(steps, { fields: [] });
}

/** For the states of a growing session. Each lineage takes over the work on the opening steps, and ends the one before. */
export function growingLineage(): (session: Session) => Lineage {
  const work: Work = { fields: [] };
  let earlier: Step[] = [];
  return ({ steps }) => {
    let shared = 0;
    while (shared < steps.length && steps[shared] === earlier[shared]) shared++;
    work.fields.splice(shared);
    work.linker?.rewind(shared);
    earlier = steps;
    return lineageOf(steps, work);
  };
}

function lineageOf(steps: Step[], work: Work): Lineage {
  const orders = new Map(steps.map((step, order) => [step.id, order]));
  const { fields } = work;
  let uses: Map<Field | string, Link[]> | undefined;

  function fieldsOf(step: Step): Field[] {
    const order = orders.get(step.id);
    if (order === undefined) return [];
    fields[order] ??= readFields(step, order);
    return fields[order];
  }

  function linked(order = -1): ReturnType<Linker['at']> {
    work.linker ??= new Linker();
    return work.linker.at(order, steps, fieldsOf);
  }

  function linksOf(stepId: string): Link[] {
    return linked(orders.get(stepId))?.links ?? [];
  }

  function chainOf(source: Source): Link[] {
    const chain: Link[] = [];
    let from: Source | undefined = source;
    while (from?.field.step.kind === 'tool_result' && (orders.get(from.field.step.callStep) ?? 0) < from.field.order) {
      const argument = feedingArgument(linksOf(from.field.step.callStep), from);
      if (argument) chain.push(argument);
      from = argument?.sources[0];
    }
    return chain;
  }

  function usesOf(field: Field): Link[] {
    uses ??= linksBySource(steps.flatMap(({ id }) => linksOf(id)));
    return uses.get(identityOf(field)) ?? [];
  }

  return {
    fieldsOf,
    linksOf: ({ id }) => linksOf(id),
    trace: (range) => traceRange(linked(range.field.order), range),
    chainOf,
    usesOf,
  };
}

/** The argument that the result repeats; or else the one with the latest source, since that led to the call. */
function feedingArgument(links: Link[], { field, start, end }: Source): Link | undefined {
  const value = field.text.slice(start, end);
  const lateness = ({ sources }: Link): number => sources[0]?.field.order ?? -1;
  return (
    links.find(({ text }) => isSameText(text, value)) ??
    links.toSorted((a, b) => lateness(b) - lateness(a) || b.text.length - a.text.length)[0]
  );
}

/** A context field is the same one wherever it is declared. */
function identityOf(field: Field): Field | string {
  return field.step.kind === 'context' ? field.path : field;
}

function linksBySource(links: Link[]): Map<Field | string, Link[]> {
  const bySource = new Map<Field | string, Link[]>();
  for (const link of links) {
    for (const { field } of link.sources) {
      const uses = bySource.get(identityOf(field)) ?? [];
      if (uses.at(-1) !== link) uses.push(link);
      bySource.set(identityOf(field), uses);
    }
  }
  return bySource;
}
