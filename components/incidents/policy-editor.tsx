'use client';

import type { ReactNode } from 'react';
import { AllowList, numberOf, type RangeRow, RangeRows } from '@/components/tools/policy-lists';
import { Field } from '@/components/ui/form';
import { capitalise } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { type ToolPolicy, TRUST_LEVELS } from '@/lib/policy/tool-policy';

/** Ranges are rows while they are edited, since a field's name may be empty or repeated until it is typed out. */
export type Draft = Omit<ToolPolicy, 'ranges'> & { ranges: RangeRow[] };

export const toDraft = ({ ranges = {}, ...policy }: ToolPolicy): Draft => ({
  ...policy,
  ranges: Object.entries(ranges).map(([field, range]) => ({ field, ...range })),
});

export const toPolicy = ({ ranges, ...policy }: Draft): ToolPolicy => ({
  ...policy,
  ranges:
    ranges.length > 0 ? Object.fromEntries(ranges.map(({ field, ...range }) => [field.trim(), range])) : undefined,
});

const LISTS = [
  { name: 'argumentFields', label: 'Arguments', hint: 'One JSON Pointer a line.' },
  { name: 'destinations', label: 'Destinations', hint: 'One domain a line.' },
  { name: 'resultFields', label: 'Result fields', hint: 'One JSON Pointer a line.' },
] as const;
const LIMITS = [
  { name: 'maxCallsPerSession', label: 'Calls a session' },
  { name: 'maxCallsPerMinute', label: 'Calls a minute' },
  { name: 'maxAgeSeconds', label: 'Greatest age, in seconds' },
] as const;

/** The parts of a policy that change what the guard decides. The rest is kept as it is. */
export function PolicyEditor({ draft, onChange }: { draft: Draft; onChange: (draft: Draft) => void }): ReactNode {
  const edit = (change: Partial<Draft>): void => onChange({ ...draft, ...change });
  return (
    <div className="grid gap-4 sm:grid-cols-3 [&_textarea]:whitespace-pre">
      {LISTS.map((list) => (
        <AllowList
          key={list.name}
          {...list}
          value={draft[list.name]}
          onChange={(value) => edit({ [list.name]: value })}
        />
      ))}
      {LIMITS.map(({ name, label }) => (
        <Field key={name} name={name} label={label}>
          <Input
            type="number"
            min={1}
            placeholder="No limit"
            value={draft[name] ?? ''}
            onChange={({ target }) => edit({ [name]: numberOf(target) })}
          />
        </Field>
      ))}
      <Field name="trust" label="Trust">
        <Select
          options={TRUST_LEVELS.map((value) => ({ value, label: capitalise(value) }))}
          value={draft.trust}
          onValueChange={(trust) => edit({ trust: trust as ToolPolicy['trust'] })}
        />
      </Field>
      <div className="sm:col-span-2">
        <RangeRows rows={draft.ranges} onChange={(ranges) => edit({ ranges })} />
      </div>
    </div>
  );
}
