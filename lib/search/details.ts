import { destinationsOf } from '@/lib/rules/leaks/evidence/destinations';
import { wholeText } from '@/lib/session/whole-text';
import { excerptOf } from '@/lib/views/excerpt';
import { selectionOf } from '@/lib/views/session/selection';
import { isSink, nameStep } from '@/lib/views/session/steps';
import type { ViewedSession } from '@/lib/views/session/types';
import type { Matched, Place } from './match-session';
import type { Details, Snippet } from './types';

const SNIPPET_LENGTH = 220;
const MOST_EXITS = 10;

function snippetOf(viewed: ViewedSession, { step, field, start, end, isEncoded }: Place): Snippet {
  return {
    ...nameStep(viewed, step),
    label: viewed.mask(field?.path ?? ''),
    excerpt: excerptOf(viewed.mask(field?.text ?? wholeText(step)), SNIPPET_LENGTH, { start, end }),
    start,
    end,
    isEncoded,
    selection: field && selectionOf(viewed, { field, start, end }),
  };
}

function exitsOf({ lineage, mask }: ViewedSession, sinks: Place[]): Details['exits'] {
  const domainsByTool = new Map<string | undefined, Set<string>>();
  for (const { step } of sinks) {
    const tool = step.kind === 'tool_call' ? step.tool : undefined;
    const domains = domainsByTool.getOrInsertComputed(tool, () => new Set<string>());
    if (tool !== undefined) for (const { domain } of destinationsOf(lineage.fieldsOf(step))) domains.add(domain);
  }
  return [...domainsByTool].slice(0, MOST_EXITS).map(([tool, domains]) => ({
    tool: tool === undefined ? undefined : mask(tool),
    domains: [...domains].slice(0, MOST_EXITS).map((domain) => mask(domain)),
  }));
}

export function detailsOf(viewed: ViewedSession, { places, named }: Matched): Details {
  const sinks = places.filter(isSink);
  const [first] = places;
  const leaves = ({ step }: Place): boolean =>
    step.kind === 'tool_call' && destinationsOf(viewed.lineage.fieldsOf(step)).length > 0;
  const shown = sinks.find(leaves) ?? sinks[0] ?? first;
  const times = first ? places.map(({ step }) => step.time) : [viewed.session.start, viewed.session.end];
  return {
    firstAt: times.reduce((a, b) => Math.min(a, b)),
    lastAt: times.reduce((a, b) => Math.max(a, b)),
    snippet: shown && snippetOf(viewed, shown),
    named,
    origin: first && first !== shown && !isSink(first) ? nameStep(viewed, first.step) : undefined,
    exits: exitsOf(viewed, sinks),
  };
}
