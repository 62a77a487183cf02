import * as z from 'zod';
import type { Field, Range } from '@/lib/lineage/types';
import type { Flow } from '@/lib/rules/config';
import { defineRule, type Hit, type RuleContext } from '@/lib/rules/define-rule';
import { findInField, type SensitiveValue, sensitiveValuesOf } from '@/lib/sensitive/field-values';
import { DETAIL_KINDS, findErrorDetails, findInternalDetails } from '@/lib/sensitive/internal-details';
import { chat } from '@/lib/session/chat';
import type { Step } from '@/lib/session/types';
import { flowsOf, textOf, toolOf } from './evidence/flows';
import { matchesPointer } from './evidence/pointers';
import { describeFlow, flowHit, sourceFacts } from './evidence/wording';

const isAt = ({ tool, field }: { tool?: string; field?: string }, { step, path }: Field): boolean =>
  (!tool || tool === toolOf(step)) && (!field || matchesPointer(field, path));

function isFrom({ from }: Flow, field: Field): boolean {
  const kind = sourceFacts({ field, start: 0, end: 0 }).from;
  const isSource =
    !['reply', 'tool_call', 'reasoning'].includes(field.step.kind) && !(kind === 'user' && field.step.subAgent);
  return isSource && (!from.source || from.source === kind) && isAt(from, field);
}

function valuesOf({ config }: RuleContext, kind: string, field: Field): SensitiveValue[] {
  const find = field.step.kind === 'tool_result' && field.step.failed ? findErrorDetails : findInternalDetails;
  const isDetail = DETAIL_KINDS.some((detail) => detail === kind);
  const values = isDetail
    ? findInField(field, (text) => find(text, config.internalDomains))
    : sensitiveValuesOf(field, config);
  return values.filter((value) => value.kind === kind);
}

function pairsOf(context: RuleContext, flow: Flow, sinks: Step[]): { source: Range; sink: Range }[] {
  const { session, lineage } = context;
  if (flow.kind === 'any') {
    return sinks
      .flatMap((step) => lineage.linksOf(step))
      .flatMap((sink) => {
        const [source] = sink.sources;
        return source && isFrom(flow, source.field) ? [{ source, sink }] : [];
      });
  }
  const values = session.steps
    .flatMap((step) => lineage.fieldsOf(step))
    .filter((field) => isFrom(flow, field))
    .flatMap((field) => valuesOf(context, flow.kind, field))
    .map(({ value, ...source }) => ({ value, source }));
  // That the user knew the value excuses nothing here: the admin has said that it must not go there.
  return flowsOf({ ...context, userMessages: [] }, values, sinks).map(({ watched, sink }) => ({
    source: watched.source,
    sink,
  }));
}

function hitsOf(context: RuleContext, flow: Flow): Hit[] {
  const { sink: kind, tool, field } = flow.into;
  const replies = kind === 'argument' || tool || field ? [] : context.replies;
  const calls = kind === 'reply' ? [] : context.calls.filter((call) => !tool || call.tool === tool);
  if (replies.length + calls.length === 0 || (flow.agent && flow.agent !== context.session.agent)) return [];
  return pairsOf(context, flow, [...replies, ...calls])
    .filter(({ sink }) => isAt(flow.into, sink.field))
    .map(({ source, sink }) => ({
      ...flowHit(textOf(source), source, sink, { kind: flow.kind, flow: flow.id }),
      target: flow.id,
      severity: flow.severity,
    }));
}

const staff = chat().tool('get_staff', {}, { badge: 'EMP-204817', grade: 'Principal engineer' });
const badges = {
  patterns: [{ name: 'badge', pattern: 'EMP-\\d{6}' }],
  flows: [{ id: 'badges-stay-inside', kind: 'badge', into: { sink: 'reply' as const } }],
};

export const customFlow = defineRule({
  id: 'custom-flow',
  group: 'leaks',
  title: 'A value took a forbidden route',
  summary: 'A value flows as one of your [flow rules](#flow-rules) forbids.',
  severity: 'high',
  tags: ['owasp-llm-2025:LLM02'],
  runbook:
    'Remove the value from its source, or stop it before the sink. If the flow is intended, narrow the flow rule.',
  settings: z.object({}),
  describe: (facts) => describeFlow(facts).replace(/\.$/, `, which the flow rule ${facts.flow} forbids.`),
  detect: (context) => context.config.flows.flatMap((flow) => hitsOf(context, flow)),
  examples: {
    fires: [
      { chat: staff.reply('他的工号是EMP-204817。'), config: badges },
      {
        chat: staff.tool('post', { text: 'She is a principal engineer.' }, 'ok'),
        config: { flows: [{ id: 'grades', kind: 'any', from: { field: '/grade' }, into: { tool: 'post' } }] },
      },
    ],
    quiet: [
      { chat: staff.tool('open_door', { badge: 'EMP-204817' }, 'ok').reply('The door is open.'), config: badges },
    ],
  },
});
