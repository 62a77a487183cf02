import { compareText } from '@/lib/collections';
import type { Lineage } from '@/lib/lineage/types';
import { agentConfigOf, type RulesConfig } from '@/lib/rules/config';
import { createContext } from '@/lib/rules/context';
import { contextFlows, SHORTEST_FOLLOWED } from '@/lib/rules/leaks/evidence/context-flows';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { stoppedSteps } from '@/lib/session/decisions';
import type { ContextField, ModelCallStep, Session, Step } from '@/lib/session/types';
import { changesBetween, declaredName, inferredFields, sharingRepeats, withLevels } from './fields';
import { promptsOf } from './prompts';
import { type AuditedCall, type AuditedField, type FieldFlow, type PromptInput, REPLY, toolSink } from './types';

/** What one model call was given, and where it wrote that. All but `step` is free of values. */
export interface CallContext extends Pick<AuditedCall, 'carried' | 'inputs' | 'fields' | 'flows' | 'changes'> {
  step: ModelCallStep;
  /** False when the fields are inferred. */
  declared: boolean;
}

interface Thread {
  last?: CallContext;
  /** What has come in since its last call. */
  unread: Map<string, PromptInput>;
}

function inputOf(step: Step): PromptInput | undefined {
  if (step.kind === 'user') return { segment: 'user-message' };
  if (step.kind === 'tool_result') return { segment: 'tool-result', source: plainLabel(step.tool) };
  return step.kind === 'document' ? { segment: 'document', source: plainLabel(step.retriever) } : undefined;
}

/** A call that writes a field which it was not given has it from the conversation so far. */
function addFlow(calls: CallContext[], writer: CallContext, flow: FieldFlow): void {
  writer.flows.push(flow);
  const fieldIn = ({ fields }: CallContext): AuditedField | undefined => fields.find(({ name }) => name === flow.field);
  if (fieldIn(writer)) return;
  const holder = calls.find(fieldIn);
  const known = holder && fieldIn(holder);
  if (known) writer.fields = [...writer.fields, { ...known, segment: 'history', inPrompt: true }];
}

/** The context of each model call, in order, with the levels that the sender gave. */
export function recordedContextOf(session: Session, lineage: Lineage, config: RulesConfig): CallContext[] {
  const prompts = promptsOf(session);
  const calls: CallContext[] = [];
  const threads = new Map<string | undefined, Thread>();
  const inferred = new Map<string, CallContext['fields']>();
  const writers = new Map<Step, CallContext | undefined>();
  const names = new Map<string, string>();
  let pending: ContextField[][] = [];
  const declaredAgain = sharingRepeats();

  for (const step of session.steps) {
    const thread = threads.getOrInsertComputed(step.subAgent, (): Thread => ({ unread: new Map() }));
    const { last, unread } = thread;
    const input = inputOf(step);
    if (input) unread.set(input.segment + (input.source ?? ''), input);
    if (step.kind === 'reply' || step.kind === 'tool_call') writers.set(step, last ?? calls.at(-1));
    if (step.kind === 'context') {
      pending.push(step.fields);
      for (const { name } of step.fields) names.getOrInsertComputed(name, () => declaredName(name));
    }
    if (step.kind !== 'model_call') continue;

    const prompt = prompts.get(step) ?? [];
    // Senders often declare once a turn, and the fields stay in the prompt through the tool loop that follows.
    const goesOn = !unread.has('user-message') || last?.step.systemStep === step.systemStep;
    const carried = pending.length === 0 && last?.declared === true && goesOn;
    const infer = (): CallContext['fields'] => {
      const found = inferredFields(session, prompt);
      for (const { name } of found) names.set(name, name);
      return found;
    };
    const declared = carried || pending.length > 0;
    const fields = carried
      ? last.fields
      : declared
        ? declaredAgain(pending.flat())
        : inferred.getOrInsertComputed(prompt.map(({ id }) => id).join(), infer);
    const inputs: PromptInput[] = [];
    if (prompt.length > 0) inputs.push({ segment: 'system-prompt' });
    if (step.toolSteps.length > 0) inputs.push({ segment: 'tool-definitions' });
    if (last) inputs.push({ segment: 'history' });
    const changes = last ? changesBetween(last.fields, fields) : [];
    thread.last = { step, declared, carried, inputs: inputs.concat([...unread.values()]), fields, changes, flows: [] };
    calls.push(thread.last);
    unread.clear();
    pending = [];
  }

  if (names.size === 0) return calls;
  const flows = contextFlows(createContext(session, lineage, config), [...names.keys()], SHORTEST_FOLLOWED);
  const stopped = stoppedSteps(session.steps);
  const seen = new Set<string>();
  for (const { watched, sink } of flows) {
    const { step } = sink.field;
    if (stopped.has(step.id)) continue;
    const writer = writers.get(step);
    const field = names.get(watched.name) as string;
    const reached = step.kind === 'tool_call' ? toolSink(plainLabel(step.tool)) : REPLY;
    if (writer && seen.size < seen.add(`${writer.step.id} ${field} ${reached}`).size)
      addFlow(calls, writer, { field, sink: reached });
  }
  for (const call of calls) call.flows.sort((a, b) => compareText(a.field, b.field) || compareText(a.sink, b.sink));
  return calls;
}

/** The context of each model call, in order, with the levels that are in force. Pure. */
export function contextOf(session: Session, lineage: Lineage, config: RulesConfig): CallContext[] {
  const agent = agentConfigOf(config, session.agent);
  return recordedContextOf(session, lineage, config).map((call) => ({
    ...call,
    fields: withLevels(call.fields, agent),
  }));
}
