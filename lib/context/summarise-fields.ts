import * as z from 'zod';
import { compareText } from '@/lib/collections';
import { entryOf } from '@/lib/rules/config';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { rankOf } from './fields';
import type { ContextFilter } from './filter';
import { chosenFields, type UsedShape } from './shapes';

export const fieldSummarySchema = z.object({
  agent: z.string(),
  name: z.string(),
  level: z.enum(CONTEXT_LEVELS).optional().describe('The highest that it had'),
  levelIsSet: z.boolean().describe("The level is the configuration's, and not the sender's"),
  inferred: z.boolean().describe('The sender never declared it'),
  segments: z.array(z.string()),
  sources: z.array(z.string()),
  inPrompt: z.int().describe('Model calls whose prompt held it'),
  inPromptLastWeek: z.int(),
  withheld: z.int(),
  lastSeenAt: z.date(),
  reached: z.record(z.string(), z.int()).describe('For each sink, the model calls that wrote the field into it'),
});

export type FieldSummary = z.infer<typeof fieldSummarySchema>;

function addOnce(names: string[], name: string | undefined): void {
  if (name && !names.includes(name)) names.push(name);
}

/** Each agent's fields, the most sensitive first. */
export function summariseFields(shapes: UsedShape[], filter: ContextFilter): FieldSummary[] {
  const summaries = new Map<string, FieldSummary>();
  for (const shape of shapes) {
    const { agent, calls } = shape;
    const chosen = new Map<string, FieldSummary>();
    for (const { name, level, segment, source, inferred, inPrompt } of chosenFields(shape, filter)) {
      const summary = summaries.getOrInsertComputed(
        `${agent}\n${name}`,
        (): FieldSummary => ({
          agent,
          name,
          levelIsSet: shape.overrideOf(name) !== undefined,
          inferred,
          segments: [],
          sources: [],
          inPrompt: 0,
          inPromptLastWeek: 0,
          withheld: 0,
          lastSeenAt: new Date(0),
          reached: {},
        }),
      );
      chosen.set(name, summary);
      if (level && (!summary.level || rankOf(level) > rankOf(summary.level))) summary.level = level;
      summary.inferred &&= inferred;
      addOnce(summary.segments, segment);
      addOnce(summary.sources, source);
      summary[inPrompt ? 'inPrompt' : 'withheld'] += calls;
      if (inPrompt) summary.inPromptLastWeek += shape.recentCalls;
      if (shape.lastAt > summary.lastSeenAt.getTime()) summary.lastSeenAt = new Date(shape.lastAt);
    }
    for (const { field, sink } of shape.flows) {
      const reached = chosen.get(field)?.reached;
      if (reached) reached[sink] = (reached[sink] ?? 0) + calls;
    }
  }
  return [...summaries.values()].sort(
    (a, b) => rankOf(b.level) - rankOf(a.level) || compareText(a.name, b.name) || compareText(a.agent, b.agent),
  );
}

const ORDERS: Record<string, (a: FieldSummary, b: FieldSummary) => number> = {
  name: (a, b) => compareText(a.name, b.name),
  inPrompt: (a, b) => a.inPrompt - b.inPrompt,
  lastSeenAt: (a, b) => +a.lastSeenAt - +b.lastSeenAt,
};

/** Sorts by a column, or else by level, and keeps the fields whose names hold every word of `name`. */
export function arrangeFields(
  fields: FieldSummary[],
  { name = '', sort = '', order }: Record<string, string | undefined>,
): FieldSummary[] {
  const words = name.toLowerCase().split(/\s+/);
  const compare = entryOf(ORDERS, sort) ?? ((a, b) => rankOf(a.level) - rankOf(b.level));
  return fields
    .filter((field) => words.every((word) => field.name.toLowerCase().includes(word)))
    .sort((a, b) => (order === 'asc' ? 1 : -1) * compare(a, b));
}
