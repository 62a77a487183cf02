'use client';

import { type ReactNode, useState } from 'react';
import { Field, Form, Submit } from '@/components/ui/form';
import { capitalise } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Section } from '@/components/ui/page';
import { type Option, Select } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import { type Signature, signatureSchema, TOOL_ACTIONS, type ToolPolicy, TRUST_LEVELS } from '@/lib/policy/tool-policy';
import type { ToolRef } from '@/lib/tools/types';
import { AllowList, numberOf, type RangeRow, RangeRows } from './policy-lists';
import type { ToolAction } from './wording';

const NONE = 'none';
const LISTS = [
  { name: 'argumentFields', label: 'Arguments', hint: 'One JSON Pointer a line, such as /order_id.' },
  { name: 'resultFields', label: 'Result fields', hint: 'One a line; * is any index, as in /items/*/name.' },
  { name: 'destinations', label: 'Destinations', hint: 'One domain a line, with its subdomains.' },
] as const;
const LIMITS = [
  { name: 'maxCallsPerSession', label: 'Calls a session', hint: 'A guard stops any more.' },
  { name: 'maxCallsPerMinute', label: 'Calls a minute', hint: 'Counted by each running guard.' },
] as const;

const choicesOf = (values: readonly string[]): Option[] => values.map((value) => ({ value, label: capitalise(value) }));

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="border-t pt-4">
      <Section title={title}>
        <div className="grid gap-4 md:grid-cols-3">{children}</div>
      </Section>
    </div>
  );
}

function SignatureFields({ value, onChange }: { value?: Signature; onChange: (value?: Signature) => void }): ReactNode {
  const edit = (change: object): void => onChange({ action: 'read', object: '', risk: 'low', ...value, ...change });
  return (
    <Group title="Trusted signature: what the tool really does, whatever its description says">
      <Field name="policy.signature.action" label="Action">
        <Select
          options={[{ value: NONE, label: 'Not set' }, ...choicesOf(TOOL_ACTIONS)]}
          value={value?.action ?? NONE}
          onValueChange={(action) => (action === NONE ? onChange(undefined) : edit({ action }))}
        />
      </Field>
      <Field name="policy.signature.object" label="Object">
        <Input
          required
          disabled={!value}
          maxLength={200}
          placeholder="order"
          value={value?.object ?? ''}
          onChange={({ target }) => edit({ object: target.value })}
        />
      </Field>
      <Field name="policy.signature.risk" label="Risk">
        <Select
          disabled={!value}
          options={choicesOf(signatureSchema.shape.risk.options)}
          value={value?.risk ?? 'low'}
          onValueChange={(risk) => value && edit({ risk })}
        />
      </Field>
    </Group>
  );
}

export function PolicyForm(props: { subject: ToolRef; initial: ToolPolicy; save: ToolAction }): ReactNode {
  const { subject, initial, save } = props;
  const [policy, setPolicy] = useState(initial);
  const [rows, setRows] = useState<RangeRow[]>(
    Object.entries(initial.ranges ?? {}).map(([field, range]) => ({ field, ...range })),
  );
  const edit = (change: Partial<ToolPolicy>): void => setPolicy({ ...policy, ...change });
  const ranges =
    rows.length > 0 ? Object.fromEntries(rows.map(({ field, ...range }) => [field.trim(), range])) : undefined;
  return (
    <Form action={save} success="The policy is saved" className="flex flex-col gap-5">
      <input type="hidden" name="ref" value={JSON.stringify(subject)} />
      <input type="hidden" name="policy" value={JSON.stringify({ ...policy, ranges })} />
      <Group title="Whose it is">
        <Field name="policy.owner" label="Owner">
          <Input
            maxLength={200}
            placeholder="A person or a team"
            value={policy.owner ?? ''}
            onChange={({ target }) => edit({ owner: target.value || undefined })}
          />
        </Field>
        <Field name="policy.origin" label="Origin">
          <Input
            maxLength={500}
            placeholder="A repository, a package or an MCP server"
            value={policy.origin ?? ''}
            onChange={({ target }) => edit({ origin: target.value || undefined })}
          />
        </Field>
        <Field name="policy.trust" label="Trust" hint="It decides which context and results may reach the tool.">
          <Select
            options={choicesOf(TRUST_LEVELS)}
            value={policy.trust}
            onValueChange={(trust) => edit({ trust: trust as ToolPolicy['trust'] })}
          />
        </Field>
      </Group>
      <SignatureFields value={policy.signature} onChange={(signature) => edit({ signature })} />
      <Group title="What it may take, return and reach">
        {LISTS.map((list) => (
          <AllowList
            key={list.name}
            {...list}
            value={policy[list.name]}
            onChange={(value) => edit({ [list.name]: value })}
          />
        ))}
        <Field name="policy.takesHistory" label="May receive the conversation" hint="As a hand-off to a person does.">
          <Switch checked={policy.takesHistory} onCheckedChange={(takesHistory) => edit({ takesHistory })} />
        </Field>
      </Group>
      <Group title="What its results promise">
        <Field name="policy.maxAgeSeconds" label="Greatest age, in seconds" hint="Older data is stale.">
          <Input
            type="number"
            min={1}
            step="any"
            value={policy.maxAgeSeconds ?? ''}
            onChange={({ target }) => edit({ maxAgeSeconds: numberOf(target) })}
          />
        </Field>
        <div className="md:col-span-2">
          <RangeRows rows={rows} onChange={setRows} />
        </div>
      </Group>
      <Group title="How often it may run">
        {LIMITS.map(({ name, label, hint }) => (
          <Field key={name} name={`policy.${name}`} label={label} hint={hint}>
            <Input
              type="number"
              min={1}
              placeholder="No limit"
              value={policy[name] ?? ''}
              onChange={({ target }) => edit({ [name]: numberOf(target) })}
            />
          </Field>
        ))}
      </Group>
      <div className="border-t pt-4">
        <Submit>Save policy</Submit>
      </div>
    </Form>
  );
}
