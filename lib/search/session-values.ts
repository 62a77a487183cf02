import { decodedViews } from '@/lib/lineage/decode';
import { squash } from '@/lib/lineage/fold';
import type { Lineage } from '@/lib/lineage/types';
import type { Session, Step } from '@/lib/session/types';
import { isSink } from '@/lib/views/session/steps';
import { identifiersIn } from './identifiers';

const MAX_ENCODINGS = 3;

/** The ids of a session that none of its steps has. They stand in no text. */
export function idsOf({ id, userId, traceIds, steps }: Session): string[] {
  const stepless = new Set(traceIds);
  for (const { traceId } of steps) stepless.delete(traceId);
  return [id, ...(userId ? [userId] : []), ...stepless].map(squash);
}

function withDecoded(text: string, layers = MAX_ENCODINGS): string[] {
  return [text, ...(layers > 0 ? decodedViews(text) : []).flatMap((view) => withDecoded(view.text, layers - 1))];
}

/** The values that lineage found split over a call's arguments. Linking replies too would double the cost of analysis. */
function joinedIn(step: Step, lineage: Lineage): string[] {
  return (step.kind === 'tool_call' ? lineage.linksOf(step) : []).flatMap(({ match, sources: [source] }) =>
    source && match === 'decoded' ? source.field.text.slice(source.start, source.end) : [],
  );
}

/** Each identifier of these steps, and whether it was sent out. */
export function valuesOf(steps: Step[], lineage: Lineage): Map<string, boolean> {
  const ids = new Set<string>();
  const seen: string[] = [];
  const sent: string[] = [];
  for (const step of steps) {
    ids.add(step.traceId).add(step.spanId);
    if ('callId' in step && step.callId) ids.add(step.callId);
    const texts = isSink({ step }) ? sent : seen;
    for (const { text } of lineage.fieldsOf(step)) texts.push(text);
    for (const text of joinedIn(step, lineage)) sent.push(text);
  }
  const values = new Map<string, boolean>();
  for (const id of ids) values.set(squash(id), false);
  for (const key of identifiersIn(seen.join('\n'))) values.set(key, false);
  for (const key of withDecoded(sent.join('\t\n')).flatMap(identifiersIn)) values.set(key, true);
  return values;
}
