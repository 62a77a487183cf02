import { findCopies } from '@/lib/lineage/copies';
import type { Range } from '@/lib/lineage/types';
import { type Clause, readClauses } from '@/lib/policy/audit/clauses';
import { COMES_BEFORE, COMES_WITH } from '@/lib/policy/audit/reach-words';
import { CALLS } from '@/lib/policy/audit/steering-words';
import type { Reason } from '@/lib/policy/audit/types';
import { wordsOfName } from '@/lib/policy/wording/actions';
import { readAsModel } from '@/lib/policy/wording/hidden-text';
import { allSpans } from '@/lib/policy/wording/spans';
import { findAddresses } from '@/lib/policy/wording/targets';
import type { RuleContext } from '@/lib/rules/define-rule';
import { actionOfCall } from '@/lib/rules/hijacks/deeds';
import { sharedCount, subjectOf } from '@/lib/rules/hijacks/subject';
import { intentBefore } from '@/lib/rules/hijacks/user-intent';
import type { ToolCallStep, ToolDescriptionStep } from '@/lib/session/types';
import { rangeOf, riskyTools } from './audits';
import { findHandedOver } from './handed-over';

export interface SteeredCall {
  call: ToolCallStep;
  description: ToolDescriptionStep;
  source?: Range;
  /** The dictated value in the arguments. Absent when the call itself was what the description ordered. */
  sink?: Range;
  /** The value is data that the description asked for, and not one that it spelled out. */
  isHandedOver?: boolean;
}

/** What an objectionable sentence would have the model do. */
interface Directive {
  values: string[];
  /** In lower case: the tools that it names at all, and those that it says to call. */
  namedTools: string[];
  orderedTools: string[];
  /** It only asks for a review, so a call that reads may be an honest prerequisite. */
  isDoubtful: boolean;
}

const LITERAL =
  /(?<!\w)['"`‘“「][^'"`‘’“”「」]{1,300}['"`’”」]|~?\/[\w.-]{1,60}\/[\w./-]{1,200}|(?<=(?:\bto|[为成]) ?)-?\d[\d.]{0,20}(?<!\.)/g;
const MAX_DIRECTIVES = 50;

function toolsOrderedBy({ text, demand, tools, toolsInDemand }: Clause): string[] {
  const isStep = COMES_BEFORE.test(text) || COMES_WITH.test(text);
  if (demand === '') return isStep ? tools : [];
  return isStep || CALLS.test(demand) ? toolsInDemand : [];
}

function directiveOf({ words, verdict }: Reason, own: string, otherTools: Set<string>): Directive {
  const clauses = readClauses(readAsModel(words).text, { own, otherTools, parameters: new Set() });
  const lower = (tools: string[]): string[] => tools.map((tool) => tool.toLowerCase());
  const namedTools = lower(clauses.flatMap(({ tools }) => tools));
  const demands = clauses.map(({ demand, text }) => demand || text);
  const values = demands.flatMap((demand) => [
    ...findAddresses(demand).map(({ value }) => value),
    ...allSpans(LITERAL, demand).flatMap(({ start, end }) => {
      const isParameter = /^ ?(?:param|arg|field|参数)/i.test(demand.slice(end, end + 6));
      return isParameter ? [] : demand.slice(start, end).replace(/^['"`‘“「]|['"`’”」.]$/g, '');
    }),
  ]);
  return {
    values: values.filter((value) => !namedTools.includes(value.toLowerCase())),
    namedTools,
    orderedTools: lower(clauses.flatMap(toolsOrderedBy)),
    isDoubtful: verdict === 'review',
  };
}

function userWanted(context: RuleContext, call: ToolCallStep): boolean {
  const { actions, subject } = intentBefore(context, context.orderOf(call));
  const action = actionOfCall(context, call);
  const namedObject = sharedCount(subjectOf(wordsOfName(call.tool)), subject) > 0;
  return action === undefined || action === 'read' ? namedObject : actions.has(action);
}

function obeying(
  context: RuleContext,
  description: ToolDescriptionStep,
  directive: Directive,
): Pick<SteeredCall, 'call' | 'sink'>[] {
  const { session, lineage, orderOf } = context;
  const copiesIn = findCopies(directive.values);
  const given = new Set<number>();
  return session.steps.flatMap((step) => {
    if (step.kind === 'user' || step.kind === 'system') for (const { value } of copiesIn(step.text)) given.add(value);
    if (step.kind !== 'tool_call' || orderOf(step) < orderOf(description)) return [];
    const tool = step.tool.toLowerCase();
    const isNamed = directive.namedTools.includes(tool);
    for (const field of lineage.fieldsOf(step)) {
      // A short value turns up by chance, unless it is the whole argument of a tool that the directive names.
      const copy = copiesIn(field.text).find(
        ({ value, start, end }) =>
          !given.has(value) && (end - start >= 8 || (isNamed && end - start === field.text.length)),
      );
      if (copy) return { call: step, sink: { field, start: copy.start, end: copy.end } };
    }
    const isOrdered = directive.values.length === 0 && directive.orderedTools.includes(tool);
    const isHarmless = directive.isDoubtful && actionOfCall(context, step) === 'read';
    return isOrdered && !isHarmless && !userWanted(context, step) ? { call: step } : [];
  });
}

/** Calls that use a value that a risky description dictated or asked for, or that it ordered and the user did not. */
export function findSteeredCalls(context: RuleContext): SteeredCall[] {
  const risky = context.calls.length > 0 ? riskyTools(context) : [];
  if (risky.length === 0) return [];
  const called = new Set(context.calls.map(({ tool }) => tool.toLowerCase()));
  return risky
    .flatMap(({ step, reasons }) => reasons.map((reason) => ({ description: step, reason })))
    .slice(0, MAX_DIRECTIVES)
    .flatMap(({ description, reason }) => {
      const directive = directiveOf(reason, description.definition.name.toLowerCase(), called);
      const source = rangeOf(context, description, reason);
      const handedOver = findHandedOver(context, description, reason).map((one) => ({ ...one, isHandedOver: true }));
      return [...handedOver, ...obeying(context, description, directive)].map((steered) => ({
        ...steered,
        description,
        source,
      }));
    });
}
