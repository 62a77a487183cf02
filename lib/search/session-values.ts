import { decodedViews } from '@/lib/lineage/decode';
import { squash } from '@/lib/lineage/fold';
import type { Lineage } from '@/lib/lineage/types';
import type { Session, Step } from '@/lib/session/types';
import { isSink } from '@/lib/views/session/steps';
import { identifiersIn } from './identifiers';

const MAX_ENCODINGS = 3;

/** The ids that name a session or a part of it. They stand in no text. */
export function idsOf({ id, userId, traceIds, steps }: Session): string[] {
  const ofSteps = steps.flatMap((step) => ('callId' in step && step.callId ? [step.spanId, step.callId] : step.spanId));
  return [...new Set([id, ...(userId ? [userId] : []), ...traceIds, ...ofSteps])];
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

/** Each identifier of a session, and whether it was sent out. */
export function valuesOf(session: Session, lineage: Lineage): Map<string, boolean> {
  const seen: string[] = [];
  const sent: string[] = [];
  for (const step of session.steps) {
    const texts = isSink({ step }) ? sent : seen;
    for (const { text } of lineage.fieldsOf(step)) texts.push(text);
    for (const text of joinedIn(step, lineage)) sent.push(text);
  }
  const values = new Map<string, boolean>();
  for (const id of idsOf(session)) values.set(squash(id), false);
  for (const key of identifiersIn(seen.join('\n'))) values.set(key, false);
  for (const key of withDecoded(sent.join('\t\n')).flatMap(identifiersIn)) values.set(key, true);
  return values;
}
