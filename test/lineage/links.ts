import { createLineage } from '@/lib/lineage/lineage';

/** The lineage of a chat, with the links of its last reply or call. */
export function linked(conversation) {
  const session = conversation.session();
  const lineage = createLineage(session);
  const sink = session.steps.findLast(({ kind }) => kind === 'reply' || kind === 'tool_call');
  return { session, lineage, sink, links: lineage.linksOf(sink) };
}

export const placeOf = (source) => (source ? `${source.kind}${source.field.path}` : 'unsourced');
export const textOf = ({ field, start, end }) => field.text.slice(start, end);

/** Each link of the last sink as its text, its first source and how it matched. */
export function summary(conversation) {
  return linked(conversation).links.map(({ text, sources, match }) => [text, placeOf(sources[0]), match]);
}
