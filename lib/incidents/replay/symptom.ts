import { describeFinding } from '@/lib/rules/describe';
import { overlap } from './scene';
import type { Answer, Evidence, Scene, Trail } from './types';
import { counted, listed, placeName, stepName } from './wording';

const MOST_OTHERS_TOLD = 3;

function whereItShowed({ calls, lineage }: Scene, { sink, call, source, tool }: Trail): string {
  if (sink) {
    const isReply = sink.field.step.kind === 'reply';
    return isReply ? 'It showed in a reply.' : `It showed in ${placeName(sink)}.`;
  }
  const count = calls.filter((one) => one.tool === tool).length;
  if (call)
    return `It showed in the use of ${tool}, which this session called ${count === 1 ? 'once' : counted(count, 'time')}.`;
  if (!source) return 'It points at no single reply or argument.';
  const use = lineage.usesOf(source.field).find(({ sources }) => sources.some((one) => overlap(one, source)));
  return `It stands in ${placeName(source)}, and ${use ? `part of it reached ${placeName(use)}` : 'no reply or argument repeats it'}.`;
}

function whereItCameFrom({ source, sink, hops, finding }: Trail): string[] {
  if (!sink) return [];
  if (!source) return ['Nothing that the model read holds this text, so the model made it up or computed it.'];
  const through = hops.flatMap(({ field: { step } }) => (step.kind === 'tool_call' ? step.tool : []));
  if (through.length > 0) return [`It came from ${placeName(source)}, by way of ${listed(through)}.`];
  return finding?.source ? [] : [`It came from ${placeName(source)}.`];
}

function evidenceOf({ source, hops, sink, call }: Trail): Evidence[] {
  return [
    ...(source ? [{ label: 'Source', range: source }] : []),
    ...hops.map((range) => ({ label: 'On the way', range })),
    ...(sink ? [{ label: 'Sink', range: sink }] : call ? [{ label: 'Call', step: call }] : []),
  ];
}

export function symptom(scene: Scene): Answer {
  const { lead, others, snapshot, session } = scene;
  const outside = snapshot.focus.seenOutside ? ['The data was seen outside.'] : [];
  if (!lead) {
    const last = session.steps.findLast(({ kind }) => kind === 'reply' || kind === 'tool_call');
    return {
      sentences: [...outside, 'No rule fired on this session.'],
      missing: 'Select the text in question on the session page and open the incident from there, to trace it.',
      evidence: last ? [{ label: `The session ends with ${stepName(last)}`, step: last }] : [],
    };
  }
  const told = others
    .flatMap(({ finding, sink }) => (sink && finding?.severity !== 'low' ? sink : []))
    .filter(({ field }, at, all) => field !== lead.sink?.field && all.findIndex((one) => one.field === field) === at)
    .slice(0, MOST_OTHERS_TOLD);
  const rules = others.flatMap(({ finding }) => (finding && finding.rule !== lead.finding?.rule ? finding.rule : []));
  const wasSent = !snapshot.focus.seenOutside || lead.sink;
  return {
    sentences: [
      ...outside,
      whereItShowed(scene, lead),
      lead.finding ? describeFinding(lead.finding) : 'No rule fired on this text.',
      ...whereItCameFrom(lead),
      ...(rules.length > 0 ? [`Also fired in this session: ${listed(rules)}.`] : []),
    ],
    missing: wasSent ? undefined : 'How it left is not recorded here. Search for the value to find where it was sent.',
    evidence: [...evidenceOf(lead), ...told.map((range) => ({ label: 'Also', range }))],
  };
}
