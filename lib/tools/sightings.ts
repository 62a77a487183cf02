import { type AnalysedSession, believableTime } from '@/lib/analysis/projection';
import { compareText } from '@/lib/collections';
import { recordedHash } from '@/lib/policy/definition-hash';
import { plainLabel } from '@/lib/sensitive/plain-name';
import type { Step, ToolDefinition } from '@/lib/session/types';
import { type Candidate, versionKey } from './new-version';
import type { Sighting } from './types';

export interface Moment {
  time: Date;
  sighting: Sighting;
}

/** One version, and the earliest and the latest that a batch shows of it. */
export interface Seen extends Candidate {
  first: Moment;
  last: Moment;
}

/** Some libraries pad a bare name with an empty schema. */
function isBare({ description, parameters }: ToolDefinition): boolean {
  return (
    description === '' &&
    /^(?:\{(?:"type":"object",?|"properties":\{\},?){0,2}\})?$/.test(JSON.stringify(parameters) ?? '')
  );
}

/** Equal times go by session, so that the same one wins in any order. */
export function compareMoments(a: Moment, b: Moment): number {
  return a.time.getTime() - b.time.getTime() || compareText(a.sighting.sessionKey, b.sighting.sessionKey);
}

/** Adds each definition that the session offers, and the name of each tool that it calls without one. */
export function addSightings(seen: Map<string, Seen>, analysed: AnalysedSession): void {
  const { key: sessionKey, agent, session } = analysed;
  const offers = session.steps.filter((step) => step.kind === 'tool_description');
  const otherTools = offers.map(({ definition }) => definition.name);
  const environment = session.environment && plainLabel(session.environment);
  // A clock that runs ahead would make an earlier sighting look later than the review that followed it.
  const timeOf = (time: number): Date => believableTime(Math.min(time, analysed.lastArrivalAt.getTime()), analysed);

  function see(name: string, definition: ToolDefinition | undefined, step: Step, until: number): void {
    const hash = definition && !isBare(definition) ? recordedHash(definition) : '';
    const tool = plainLabel(name);
    if (tool === '') return;
    const sighting = { sessionKey, traceId: step.traceId, stepId: step.id, environment };
    const first = { time: timeOf(step.time), sighting };
    const last = until > step.time ? { time: timeOf(until), sighting } : first;
    const key = versionKey({ agent, tool, hash });
    const known = seen.get(key);
    if (!known)
      seen.set(key, { agent, tool, hash, definition: hash ? definition : undefined, otherTools, first, last });
    if (known && compareMoments(first, known.first) < 0) known.first = first;
    if (known && compareMoments(last, known.last) > 0) known.last = last;
  }

  const lastOffered = new Map<string, number>();
  const defined = new Set(otherTools);
  // Model calls that offer the same tools share one list, so only the last of them is read.
  const lists = new Map<string[], number>();
  for (const step of session.steps) {
    if (step.kind === 'model_call') lists.set(step.toolSteps, Math.max(step.time, lists.get(step.toolSteps) ?? 0));
    else if (step.kind === 'tool_call' && !defined.has(step.tool)) see(step.tool, undefined, step, step.time);
  }
  for (const [ids, time] of lists) for (const id of ids) lastOffered.set(id, Math.max(time, lastOffered.get(id) ?? 0));
  for (const step of offers) see(step.definition.name, step.definition, step, lastOffered.get(step.id) ?? 0);
}
