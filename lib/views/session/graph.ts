import { groupBy } from '@/lib/collections';
import type { Link, SourceKind } from '@/lib/lineage/types';
import type { Severity } from '@/lib/rules/types';
import type { Step } from '@/lib/session/types';
import { type Excerpt, excerptOf } from '../excerpt';
import { type Paging, viewPaging } from './conversation';
import { pageOfEntries } from './entries';
import { maskedText } from './fields';
import { viewFindings } from './findings';
import { layOut, NODE } from './graph-layout';
import { selectionOf } from './selection';
import { isSink, nameStep } from './steps';
import type { Selection, StepName, ViewedSession } from './types';

export interface FlowNode extends StepName {
  x: number;
  y: number;
  width: number;
  height: number;
  preview?: Excerpt;
  failed: boolean;
  severity?: Severity;
}

/** All the fragments whose likeliest source is one node and that lie in another. */
export interface FlowEdge {
  from: string;
  to: string;
  kind: SourceKind;
  count: number;
  /** The first of them, or the first with a finding. */
  quote: Excerpt;
  selection: Selection;
  severity?: Severity;
  /** The route, with the label's place in its middle. */
  points: { x: number; y: number }[];
  label: { x: number; y: number };
}

export interface GraphView extends Paging {
  nodes: FlowNode[];
  edges: FlowEdge[];
  omittedEdges: number;
}

/** Layout time grows much faster than the number of edges, and more cannot be read anyway. */
const MOST_EDGES = 120;

/** A call and its result are one node: arguments flow in, fields flow out. So are all the replies of a turn. */
function nodeFinder(viewed: ViewedSession, steps: Step[]): (step: Step) => string {
  const turnOf = (step: Step): number => nameStep(viewed, step).turn;
  const lastReplies = new Map(steps.filter(({ kind }) => kind === 'reply').map((step) => [turnOf(step), step.id]));
  return (step) => {
    if (step.kind === 'tool_result') return step.callStep;
    return (step.kind === 'reply' && lastReplies.get(turnOf(step))) || step.id;
  };
}

/** The flows into one page of the conversation, laid out from top to bottom. */
export function viewGraph(viewed: ViewedSession, at: string | undefined): GraphView {
  const page = pageOfEntries(viewed.session, at);
  const steps = page.entries.flat();
  const nodeOf = nodeFinder(viewed, steps);
  const findingsAt = groupBy(viewed.findings, ({ sink }) => sink?.step);
  const gravest = (findings: ViewedSession['findings']): Severity | undefined =>
    viewFindings(viewed, findings, 1)[0]?.severity;
  const findingsOn = ({ field, start, end }: Link): ViewedSession['findings'] =>
    (findingsAt.get(field.step.id) ?? []).filter(
      ({ sink }) => sink?.path === field.path && sink.start < end && sink.end > start,
    );

  const links = steps.flatMap((step) => (isSink({ step }) ? viewed.lineage.linksOf(step) : []));
  const flows = links.flatMap((link) =>
    link.sources[0] ? { link, source: link.sources[0], findings: findingsOn(link) } : [],
  );
  const bundles = [
    ...groupBy(flows, ({ link, source }) => `${nodeOf(source.field.step)} ${nodeOf(link.field.step)}`).values(),
  ]
    .flatMap((bundle) => {
      const shown = bundle.find(({ findings }) => findings.length > 0) ?? bundle[0];
      return shown
        ? { ...shown, count: bundle.length, from: nodeOf(shown.source.field.step), to: nodeOf(shown.link.field.step) }
        : [];
    })
    .sort((a, b) => Math.sign(b.findings.length) - Math.sign(a.findings.length));
  const drawn = bundles.slice(0, MOST_EDGES);

  const calls = steps.filter(({ kind }) => kind === 'tool_call').map(({ id }) => id);
  const ids = new Set([...drawn.flatMap(({ from, to }) => [from, to]), ...calls]);
  const shown = viewed.session.steps.filter(({ id }) => ids.has(id));
  const graph = layOut(
    shown.map(({ id }) => id),
    drawn,
  );

  const members = groupBy(steps, nodeOf);
  const failed = new Set(
    viewed.session.steps.map((step) => step.kind === 'tool_result' && step.failed && step.callStep),
  );
  const nodes = shown.map((step): FlowNode => {
    const [field] = viewed.lineage.fieldsOf(step);
    const { x, y } = graph.node(step.id);
    return {
      ...nameStep(viewed, step),
      ...NODE,
      x: x - NODE.width / 2,
      y: y - NODE.height / 2,
      preview: field && excerptOf(maskedText(viewed, field), 60),
      failed: failed.has(step.id),
      severity: gravest((members.get(step.id) ?? []).flatMap(({ id }) => findingsAt.get(id) ?? [])),
    };
  });
  const edges = drawn.map(({ from, to, link, source, count, findings }): FlowEdge => {
    const { points, x, y } = graph.edge(from, to);
    const text = maskedText(viewed, link.field);
    const quote = excerptOf(text.slice(link.start, link.end) as typeof text, 40);
    return {
      from,
      to,
      kind: source.kind,
      count,
      quote,
      selection: selectionOf(viewed, link),
      severity: gravest(findings),
      points,
      label: { x, y },
    };
  });
  return { ...viewPaging(viewed, page), nodes, edges, omittedEdges: bundles.length - drawn.length };
}
