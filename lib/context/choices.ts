import type { UsedShape } from './shapes';

export type FilterChoices = Record<'fields' | 'sources' | 'agents', string[]>;

/** The list of fields finds the others. */
const MAX_CHOICES = 300;

const distinct = (names: (string | undefined)[]): string[] =>
  [...new Set(names)]
    .flatMap((name) => name || [])
    .sort()
    .slice(0, MAX_CHOICES);

export function choicesOf(shapes: UsedShape[], agents: string[]): FilterChoices {
  const fields = shapes.flatMap((shape) => shape.fields);
  return {
    fields: distinct(fields.map(({ name }) => name)),
    sources: distinct(fields.map(({ source }) => source)),
    agents: distinct(agents),
  };
}
