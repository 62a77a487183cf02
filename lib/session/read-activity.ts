import { append } from '@/lib/collections';
import { looksCut } from '@/lib/dialects/reading/json';
import type { Content, Part } from '@/lib/dialects/types';
import type { Activity, Exchange, Execution, Origin } from './activity';
import { type Reading, readNodes } from './readings';
import { runExchanges } from './runs';
import { nameOfNode, scopesOf } from './scopes';
import type { SpanNode } from './tree';
import type { Gap } from './types';

function originOf({ span }: SpanNode, subAgent: SpanNode | undefined): Origin {
  const { traceId, spanId, start, end } = span;
  return { traceId, spanId, start, end, subAgent: subAgent && (nameOfNode(subAgent) || 'unnamed') };
}

/** An empty text says nothing, but an empty result or argument list is still an event. */
const isTelling = ({ kind, text }: Part): boolean =>
  kind === 'tool_call' || kind === 'tool_result' || Boolean(text?.trim());

function toExchange({ node, scope, content }: Reading): Exchange {
  const { system, input, output } = content;
  const speaker = scope.helper ?? scope.subAgent;
  const exchange = originOf(node, speaker) as Exchange;
  exchange.isModelCall = !content.unanswered;
  exchange.model = content.model;
  exchange.runId = (speaker ?? scope.run)?.span.spanId;
  // A transcript's messages are kept one to one, blank ones included.
  const isKept = (part: Part): boolean => isTelling(part) || Boolean(content.onlyNew && part.text);
  exchange.input = (system?.parts ?? []).concat(input?.parts ?? []).filter(isKept);
  exchange.output = output?.parts.filter(isKept);
  exchange.definitions = content.definitions ?? [];
  exchange.inputIs = content.onlyNew ? 'new' : input?.cut ? 'cut' : undefined;
  exchange.failed = content.failed;
  return exchange;
}

function toExecution({ node, scope, content }: Reading): Execution {
  const { callId, failed } = content;
  const tool = nameOfNode(node) || undefined;
  const text = failed ? content.result || content.error : content.result;
  const execution = originOf(node, scope.subAgent) as Execution;
  execution.call = {
    kind: 'tool_call',
    tool,
    callId,
    text: content.arguments,
    cut: looksCut(content.arguments) || undefined,
  };
  execution.result = { kind: 'tool_result', text, failed, cut: looksCut(text) || undefined };
  execution.definitions = content.definitions ?? [];
  if (content.decisions) execution.decisions = content.decisions;
  return execution;
}

function isContentMissing({ role, content }: Reading): boolean {
  if (content.hidden) return true;
  if (role === 'retrieval') return content.documents?.some(({ text }) => text === undefined) ?? false;
  if (role !== 'model' || content.onlyNew || content.input?.cut || content.input?.parts.some(isTelling)) return false;
  // A request may hold instructions alone, and one that failed shows nothing either way.
  const hasOutput = content.output?.parts.some(isTelling);
  return !(content.input && content.system && hasOutput) && !(content.failed && content.input?.parts.length);
}

const isCut = ({ cut, system, input, output }: Content): boolean =>
  Boolean(cut || system?.cut || input?.cut || output?.cut);

function gapOf(reading: Reading): Gap['kind'] | undefined {
  const { span } = reading.node;
  // A run only repeats what its model calls hold.
  if (reading.role === 'agent' || reading.role === 'chain' || reading.role === 'listing') return undefined;
  if (
    span.droppedAttributes > 0 ||
    span.droppedEvents > 0 ||
    span.events.some((event) => event.droppedAttributes > 0)
  ) {
    return 'attributes-dropped';
  }
  if (isCut(reading.content)) return 'value-cut';
  return isContentMissing(reading) ? 'content-missing' : undefined;
}

/** What one session's spans in one trace report, and what they lack. */
export function readActivity(nodes: SpanNode[]): Activity & { gaps: Gap[] } {
  const activity: Activity & { gaps: Gap[] } = { exchanges: [], executions: [], supplies: [], gaps: [] };
  const addGap = (kind: Gap['kind'] | undefined, { span: { traceId, spanId } }: SpanNode): void => {
    if (kind) activity.gaps.push({ kind, traceId, spanId });
  };
  const scopes = scopesOf(nodes);
  const readings = readNodes(scopes);
  const callsOfRun = new Map<SpanNode | undefined, Exchange[]>();

  for (const [node, { subAgent }] of scopes) {
    if (node.conflicts) addGap('conflicting-span', node);
    const { contextFields: fields, plan, decisions } = node.identity;
    if (plan || decisions) activity.supplies.push({ ...originOf(node, subAgent), plan, decisions, definitions: [] });
    if (fields) activity.supplies.push({ ...originOf(node, subAgent), fields, definitions: [] });
  }
  for (const reading of readings) {
    const { node, role, scope, content } = reading;
    addGap(gapOf(reading), node);
    if (role === 'model') {
      const exchange = toExchange(reading);
      activity.exchanges.push(exchange);
      if (!exchange.subAgent) append(callsOfRun, scope.run, exchange);
    } else if (role === 'tool') {
      activity.executions.push(toExecution(reading));
    } else if (role === 'retrieval' || role === 'listing') {
      const { documents, definitions = [] } = content;
      activity.supplies.push({
        ...originOf(node, scope.subAgent),
        retriever: nameOfNode(node),
        documents,
        definitions,
      });
    }
  }
  for (const { node, role, content } of readings) {
    const calls = callsOfRun.get(node) ?? [];
    // A chain without a model call need not be a conversation at all.
    if (role !== 'agent' && (role !== 'chain' || calls.length === 0)) continue;
    const exchanges = runExchanges(originOf(node, undefined), content, calls);
    activity.exchanges.push(...exchanges);
    if (calls.length === 0 && exchanges.length === 0 && !content.failed) addGap('content-missing', node);
    else if (calls.length === 0 && isCut(content)) addGap('value-cut', node);
  }
  return activity;
}
