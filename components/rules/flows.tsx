'use client';

import type { ReactNode } from 'react';
import * as z from 'zod';
import { SeverityBadge } from '@/components/ui/badge';
import { Field } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { optionsOf, SEVERITY_OPTIONS } from '@/components/ui/options';
import { Select } from '@/components/ui/select';
import { FLOW_SOURCES, type Flow, flowSchema } from '@/lib/rules/config';
import type { RuleChoices } from '@/lib/tuning/rule-choices';
import { useDraft } from './draft';
import { ItemList, NameInput, UNSET } from './item-list';

export const SOURCE_NAMES: Record<(typeof FLOW_SOURCES)[number], string> = {
  user: 'User message',
  system: 'System prompt',
  context: 'Context field',
  tool_description: 'Tool description',
  tool_result: 'Tool result',
  tool_error: 'Tool error',
  document: 'Document',
};
export const SINK_OPTIONS = [
  { value: 'reply', label: 'Reply' },
  { value: 'argument', label: 'Tool argument' },
];
const ANY = { value: UNSET, label: 'Any' };
const SOURCE_OPTIONS = FLOW_SOURCES.map((value) => ({ value, label: SOURCE_NAMES[value] }));

function formSchema(taken: string[]): z.ZodType<Flow> {
  const nested = (form: Record<string, string>): unknown => {
    const { id, kind, agent, severity } = form;
    const from = { source: form['from.source'], tool: form['from.tool'], field: form['from.field'] };
    const into = { sink: form['into.sink'], tool: form['into.tool'], field: form['into.field'] };
    return { id, kind, from, into, agent, severity };
  };
  const isFree = ({ id }: Flow): boolean => !taken.includes(id);
  return z.preprocess(nested, flowSchema.refine(isFree, { path: ['id'], error: 'Another flow rule has this name' }));
}

function sentenceOf({ kind, from, into, agent }: Flow): string {
  const place = (name: string, { tool, field }: Flow['from'] | Flow['into']): string =>
    [name, tool && `of ${tool}`, field && `at ${field}`].filter(Boolean).join(' ');
  const source = place(from.source ? `a ${SOURCE_NAMES[from.source].toLowerCase()}` : 'any source', from);
  const sink = place(into.sink ? { reply: 'a reply', argument: 'an argument' }[into.sink] : 'any sink', into);
  return `No ${kind === 'any' ? 'value' : kind} from ${source} into ${sink}${agent ? `, for ${agent}` : ''}`;
}

function PlaceFields({
  side,
  place,
  tools,
}: {
  side: string;
  place?: Flow['from' | 'into'];
  tools: string[];
}): ReactNode {
  return (
    <>
      <Field name={`${side}.tool`} label={side === 'from' ? 'Source tool' : 'Sink tool'}>
        <NameInput known={tools} defaultValue={place?.tool} />
      </Field>
      <Field name={`${side}.field`} label={side === 'from' ? 'Source field' : 'Sink field'}>
        <Input placeholder="Any, or /a/*/b" defaultValue={place?.field} />
      </Field>
    </>
  );
}

export function Flows({ kinds, choices }: { kinds: string[]; choices: RuleChoices }): ReactNode {
  const { config, replace } = useDraft();
  const kindOptions = optionsOf([...new Set([...config.patterns.map(({ name }) => name), ...kinds])]);
  return (
    <ItemList
      title="Flow rules"
      description="This kind of value, from this source, must not go into this sink."
      noun="flow rule"
      items={config.flows}
      onChange={(flows) => replace({ ...config, flows })}
      schema={(edited) => formSchema(config.flows.flatMap((flow) => (flow === edited ? [] : flow.id)))}
      row={(flow) => (
        <>
          <div className="min-w-0 flex-1 break-words">
            <p className="font-medium">{flow.id}</p>
            <p className="text-muted text-xs">{sentenceOf(flow)}</p>
          </div>
          {flow.severity && <SeverityBadge severity={flow.severity} />}
        </>
      )}
      fields={(flow) => (
        <div className="grid gap-3 sm:grid-cols-3">
          <div className="sm:col-span-2">
            <Field name="id" label="Name">
              <Input required placeholder="badges-stay-inside" defaultValue={flow?.id} />
            </Field>
          </div>
          <Field name="kind" label="Kind of value">
            <Select options={kindOptions} defaultValue={flow?.kind ?? 'any'} />
          </Field>
          <Field name="from.source" label="From">
            <Select options={[ANY, ...SOURCE_OPTIONS]} defaultValue={flow?.from.source ?? UNSET} />
          </Field>
          <PlaceFields side="from" place={flow?.from} tools={choices.tools} />
          <Field name="into.sink" label="Into">
            <Select options={[ANY, ...SINK_OPTIONS]} defaultValue={flow?.into.sink ?? UNSET} />
          </Field>
          <PlaceFields side="into" place={flow?.into} tools={choices.tools} />
          <Field name="severity" label="Severity">
            <Select
              options={[{ value: UNSET, label: 'Default' }, ...SEVERITY_OPTIONS]}
              defaultValue={flow?.severity ?? UNSET}
            />
          </Field>
          <Field name="agent" label="Agent">
            <NameInput known={choices.agents} defaultValue={flow?.agent} />
          </Field>
        </div>
      )}
    />
  );
}
