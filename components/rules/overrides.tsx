'use client';

import { type ReactNode, useState } from 'react';
import * as z from 'zod';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { Field } from '@/components/ui/form';
import { SEVERITY_OPTIONS } from '@/components/ui/options';
import { SchemaFields, type SchemaValues } from '@/components/ui/schema-form';
import { Select } from '@/components/ui/select';
import { overrideSchema, type RuleConfig } from '@/lib/rules/config';
import { inWords } from '@/lib/tuning/describe-change';
import type { RuleView } from '@/lib/tuning/list-rules';
import type { RuleChoices } from '@/lib/tuning/rule-choices';
import { Value } from './change-list';
import { ChannelChoice } from './channel-choice';
import { useRuleEntry } from './draft';
import { ItemList, NameInput, UNSET } from './item-list';

type Override = RuleConfig['overrides'][number];
type Props = { rule: RuleView; choices: RuleChoices };

const AS_RULE = { value: UNSET, label: 'As the rule' };
const STATES = [AS_RULE, { value: 'true', label: 'On' }, { value: 'false', label: 'Off' }];

const formSchema = z.preprocess((form: Record<string, string>) => {
  const { agent, environment, tool, severity, more = '{}' } = form;
  const [enabled, suspendsTool] = [form.enabled, form.suspendsTool].map((state) => state && state === 'true');
  return { agent, environment, tool, severity, enabled, suspendsTool, ...JSON.parse(more) };
}, overrideSchema);

/** The names that an override or an exception is limited to. */
export function Scope({ names }: { names: Record<string, string | undefined> }): ReactNode {
  return (
    <span className="flex min-w-0 flex-wrap gap-x-3">
      {Object.entries(names).map(
        ([label, name]) =>
          name && (
            <span key={label} className="min-w-0">
              <span className="text-muted">{label}</span> <Value text={name} />
            </span>
          ),
      )}
    </span>
  );
}

function OverrideFields({ rule, choices, override }: Props & { override?: Override }): ReactNode {
  const [entry] = useRuleEntry(rule.id);
  const [settings, setSettings] = useState<SchemaValues>(override?.settings ?? {});
  const [channels, setChannels] = useState(override?.channels);
  const more = { settings: Object.keys(settings).length > 0 ? settings : undefined, channels };
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <Field name="agent" label="Agent">
          <NameInput known={choices.agents} defaultValue={override?.agent} />
        </Field>
        <Field name="environment" label="Environment">
          <NameInput known={[]} defaultValue={override?.environment} />
        </Field>
        <Field name="tool" label="Tool">
          <NameInput known={choices.tools} defaultValue={override?.tool} />
        </Field>
      </div>
      <div className="grid gap-3 sm:grid-cols-3">
        <Field name="enabled" label="On or off">
          <Select options={STATES} defaultValue={String(override?.enabled ?? UNSET)} />
        </Field>
        <Field name="severity" label="Severity">
          <Select options={[AS_RULE, ...SEVERITY_OPTIONS]} defaultValue={override?.severity ?? UNSET} />
        </Field>
        <Field name="suspendsTool" label="Circuit breaker">
          <Select options={STATES} defaultValue={String(override?.suspendsTool ?? UNSET)} />
        </Field>
      </div>
      <SchemaFields
        fields={rule.fields}
        value={settings}
        onChange={setSettings}
        inherited={entry.settings}
        prefix="settings."
      />
      {choices.channels.length > 0 && (
        <ChannelChoice channels={choices.channels} value={channels} onChange={setChannels} />
      )}
      <input type="hidden" name="more" value={JSON.stringify(more)} />
    </>
  );
}

export function Overrides({ rule, choices }: Props): ReactNode {
  const [{ overrides }, set] = useRuleEntry(rule.id);
  return (
    <ItemList
      title="Overrides"
      description="Other settings for one agent, environment or tool. Where several apply, the last one wins."
      noun="override"
      items={overrides}
      onChange={(next) => set({ overrides: next })}
      schema={() => formSchema}
      fields={(override) => <OverrideFields rule={rule} choices={choices} override={override} />}
      row={({ agent, environment, tool, enabled, severity, settings, channels, suspendsTool }) => (
        <>
          <Scope names={{ agent, environment, tool }} />
          <span className="ml-auto flex flex-wrap items-center justify-end gap-2">
            {settings && <Value text={inWords(settings)} className="text-muted" />}
            {channels && <span className="text-muted text-xs">to {inWords(channels)}</span>}
            {suspendsTool !== undefined && <Badge>Circuit breaker {inWords(suspendsTool)}</Badge>}
            {severity && <SeverityBadge severity={severity} />}
            {enabled !== undefined && <Badge>{enabled ? 'On' : 'Off'}</Badge>}
          </span>
        </>
      )}
    />
  );
}
