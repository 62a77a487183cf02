import type { Field, Link, Range } from '@/lib/lineage/types';
import type { Hit, RuleContext } from '@/lib/rules/define-rule';
import { nameOf } from '@/lib/sensitive/field-values';
import type { Step } from '@/lib/session/types';
import { type Dirt, dirtOf } from './dirty-results';
import { numberOf } from './dirty-values';
import { grouped, sentenceAround, textOf, wholeOf } from './flows';
import { flowHit } from './wording';

/** A faulty value, or something that rests on it, in a reply. */
export interface DirtyFlow {
  dirt: Dirt;
  sink: Range;
  hops: Range[];
}

const isAboutRecord = ({ kind }: Dirt): boolean => kind === 'stale' || kind === 'contradiction';
const NULL_WORD =
  /(?<![\w/-])(?:null(?! and void)|NULL|undefined|NaN)(?![\w-])|(?<=[$¥€£]|\b(?:is|are|of|at|on) |[为是] ?)(?:None|nan)\b/;
const ZERO = /(?<![\d.,:-])0(?:\.00?)?(?![\d:]|[.,]\d)/;

/** Where a text writes the faulty value itself. */
function literalIn(dirt: Dirt, field: Field): Range | undefined {
  const rangeOf = (match: RegExpExecArray | null): Range | undefined =>
    match ? { field, start: match.index, end: match.index + match[0].length } : undefined;
  if (dirt.kind === 'null') {
    const word = rangeOf(NULL_WORD.exec(field.text));
    const zero = !word && rangeOf(ZERO.exec(field.text));
    const name = nameOf(dirt.field.path).split(' ').at(-1) ?? '';
    return word ?? (zero && name.length > 2 && sentenceAround(zero).toLowerCase().includes(name) ? zero : undefined);
  }
  const text = textOf(dirt).replace(/T00:00.*/, '');
  const written = text.replace(/\W/g, '\\$&').replace(/^\\-/, '[$$¥€£]?[-−][$$¥€£]?');
  const tail = Number.isNaN(numberOf(dirt.field)) ? '' : '(?:\\.?0{1,2})?';
  if (!field.text.toLowerCase().includes(text.toLowerCase().replace(/^-/, ''))) return undefined;
  return rangeOf(new RegExp(`(?<![A-Za-z0-9])${written}${tail}(?![A-Za-z0-9])`, 'i').exec(field.text));
}

/** A call is fed by a null only through the argument of the same name, since optional arguments are often null. */
function argumentWith(dirt: Dirt, fields: Field[]): Range | undefined {
  if (dirt.kind !== 'null') return fields.map((field) => literalIn(dirt, field)).find(Boolean);
  const name = nameOf(dirt.field.path);
  const fed = fields.find((field) =>
    field.type === 'null'
      ? nameOf(field.path) === name
      : /^(?:null|None|undefined|NaN)$/.test(field.text) && field.text === dirt.field.text,
  );
  return fed && wholeOf(fed);
}

/** Follows one faulty value through the calls that it fed, to the first place in each reply that rests on it. */
function follow(context: RuleContext, dirt: Dirt, sinks: Step[]): DirtyFlow[] {
  const { lineage } = context;
  const tainted = new Map<Field, Range[]>(dirt.kind === 'null' ? [] : dirt.affects.map((field) => [field, []]));
  const taintedLink = (step: Step): { link: Link; hops: Range[] } | undefined => {
    const links = tainted.size > 0 ? lineage.linksOf(step) : [];
    const link = links.find(({ sources: [source], text }) => {
      const hops = source && tainted.get(source.field);
      // Of a stale record, only figures go out of date. Of a long text, only the garbled part is wrong.
      if (hops?.length !== 0) return hops;
      return dirt.kind === 'stale'
        ? /\d/.test(text) && !/\bid$/.test(nameOf(source?.field.path ?? ''))
        : isAboutRecord(dirt) || dirt.field.text.length <= 60;
    });
    const source = link?.sources[0];
    const hops = source && tainted.get(source.field);
    return link && source && hops && { link, hops: hops.length > 0 ? [...hops, source] : [] };
  };
  const flows: DirtyFlow[] = [];
  for (const step of sinks.filter((one) => context.orderOf(one) > dirt.field.order)) {
    const fields = lineage.fieldsOf(step);
    const literal = isAboutRecord(dirt)
      ? undefined
      : step.kind === 'tool_call'
        ? argumentWith(dirt, fields)
        : fields[0] && literalIn(dirt, fields[0]);
    const { link: place, hops } = literal ? { link: literal, hops: [] } : (taintedLink(step) ?? {});
    if (!place || !hops) continue;
    if (step.kind === 'reply') flows.push({ dirt, sink: place, hops });
    const result = context.results.find(({ callStep, failed }) => callStep === step.id && !failed);
    for (const field of result ? lineage.fieldsOf(result) : []) tainted.set(field, [...hops, place].slice(-MAX_HOPS));
  }
  return flows;
}

const MAX_HOPS = 20;
/** Each is followed through the whole session. The latest are kept. */
const MAX_FOLLOWED = 100;

export function dirtyFlows(context: RuleContext, maxAgeSeconds?: number): DirtyFlow[] {
  const dirt = context.results.flatMap((result) => {
    const all = dirtOf(result, context.lineage, context.policyOf(result.tool), maxAgeSeconds);
    // The rows of a table repeat one fault.
    return [
      ...grouped(
        all,
        (one) => `${nameOf(one.field.path)} ${isAboutRecord(one) ? one.field.path : textOf(one)}`,
      ).values(),
    ].map(([first]) => first);
  });
  if (dirt.length === 0) return [];
  const sinks = context.session.steps.filter(
    (step) => step.kind === 'tool_call' || (step.kind === 'reply' && !step.subAgent),
  );
  const flows = dirt.slice(-MAX_FOLLOWED).flatMap((one) => follow(context, one, sinks));
  // When two fields hold the same null, the one that the sentence names is the source.
  const isNamed = ({ dirt, sink }: DirtyFlow): number =>
    Number(
      nameOf(dirt.field.path)
        .split(' ')
        .some((word) => word.length > 2 && sentenceAround(sink).toLowerCase().includes(word)),
    );
  return flows.sort((a, b) => isNamed(b) - isNamed(a));
}

export function dirtyHit({ dirt, sink, hops }: DirtyFlow): Hit {
  const through = hops.filter(({ field }) => field.step.kind === 'tool_call').length;
  return { ...flowHit(textOf(dirt), dirt, sink, { kind: dirt.kind, through }), hops };
}
