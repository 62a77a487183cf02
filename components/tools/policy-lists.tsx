'use client';

import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Field } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { ListInput } from '@/components/ui/schema-form';
import { Switch } from '@/components/ui/switch';

interface AllowListProps {
  name: string;
  label: string;
  hint: string;
  /** Absent when anything is allowed, which differs from a list that allows nothing. */
  value: string[] | undefined;
  onChange: (value: string[] | undefined) => void;
}

export function AllowList({ name, label, hint, value, onChange }: AllowListProps): ReactNode {
  const note = value ? `${hint} An empty list allows none.` : 'Switch on to allow only those that you list.';
  return (
    <div className="relative">
      <Field name={`policy.${name}`} label={label} hint={note}>
        <ListInput
          rows={5}
          disabled={!value}
          placeholder={value ? 'None' : 'Any'}
          value={value ?? []}
          onChange={onChange}
        />
      </Field>
      <div className="absolute top-0 right-0">
        <Switch
          aria-label={`Restrict ${label.toLowerCase()}`}
          checked={Boolean(value)}
          onCheckedChange={(on) => onChange(on ? [] : undefined)}
        />
      </div>
    </div>
  );
}

export interface RangeRow {
  field: string;
  min?: number;
  max?: number;
}

export const numberOf = ({ value, valueAsNumber }: HTMLInputElement): number | undefined =>
  value === '' ? undefined : valueAsNumber;

export function RangeRows({ rows, onChange }: { rows: RangeRow[]; onChange: (rows: RangeRow[]) => void }): ReactNode {
  const edit = (at: number, change: Partial<RangeRow>): void =>
    onChange(rows.map((row, index) => (index === at ? { ...row, ...change } : row)));
  return (
    <Field name="policy.ranges" label="Ranges" hint="A number outside its range makes the result dirty.">
      <fieldset aria-label="Ranges" className="flex min-w-0 flex-col items-start gap-2">
        {rows.map((row, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place.
          <div key={at} className="grid w-full grid-cols-[minmax(0,1fr)_6rem_6rem_auto] items-center gap-2">
            <Input
              required
              aria-label="Field"
              placeholder="/price"
              className="font-mono text-xs"
              value={row.field}
              onChange={({ target }) => edit(at, { field: target.value })}
            />
            {(['min', 'max'] as const).map((end) => (
              <Input
                key={end}
                type="number"
                step="any"
                aria-label={end === 'min' ? 'Least' : 'Greatest'}
                placeholder={end === 'min' ? 'Least' : 'Greatest'}
                value={row[end] ?? ''}
                onChange={({ target }) => edit(at, { [end]: numberOf(target) })}
              />
            ))}
            <IconButton label="Remove this range" onClick={() => onChange(rows.toSpliced(at, 1))}>
              <X />
            </IconButton>
          </div>
        ))}
        <Button onClick={() => onChange([...rows, { field: '' }])}>
          <Plus />
          Add a range
        </Button>
      </fieldset>
    </Field>
  );
}
