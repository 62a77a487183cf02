'use client';

import { type ComponentProps, type ReactNode, useState } from 'react';
import type { SchemaField } from '@/lib/views/schema-fields';
import { Field } from './form';
import { capitalise } from './format';
import { Input, Textarea } from './input';
import { Select } from './select';
import { Switch } from './switch';

export type SchemaValues = Record<string, unknown>;

const UNSET = '*';

type ListInputProps = Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> & {
  value: string[];
  onChange: (items: string[]) => void;
};

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

/** One item a line. It keeps the text as typed, blank lines included, for as long as that text means `value`. */
export function ListInput({ value, onChange, ...props }: ListInputProps): ReactNode {
  const [typed, setTyped] = useState('');
  const text = value.join('\n');
  return (
    <Textarea
      spellCheck={false}
      className="font-mono text-xs leading-5"
      {...props}
      value={linesOf(typed).join('\n') === text ? typed : text}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(linesOf(target.value));
      }}
    />
  );
}

function hintOf({ hint, type, min, max }: SchemaField, fallback: unknown): string {
  if (type === 'list') return hint ?? 'One a line.';
  const isNumber = type === 'number' || type === 'integer';
  const limits = [min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean);
  const parts = [isNumber && fallback !== undefined && `Default ${fallback}`, ...limits].filter(Boolean).join(', ');
  return [hint, parts && `${capitalise(parts)}.`].filter(Boolean).join(' ');
}

function controlOf(field: SchemaField, value: unknown, fallback: unknown, set: (value: unknown) => void): ReactNode {
  const { type, required, min, max, choices = [] } = field;
  if (type === 'boolean') {
    return (
      <Switch checked={Boolean(value ?? fallback)} onCheckedChange={(on) => set(on === fallback ? undefined : on)} />
    );
  }
  if (type === 'list') {
    const placeholder = (fallback as string[] | undefined)?.join('\n');
    const setItems = (items: string[]): void => set(items.length > 0 ? items : undefined);
    return <ListInput rows={3} placeholder={placeholder} value={(value ?? []) as string[]} onChange={setItems} />;
  }
  if (type === 'choice') {
    const options = choices.map((choice) => ({ value: choice, label: capitalise(choice.replaceAll('_', ' ')) }));
    const unset = fallback === undefined ? [{ value: UNSET, label: required ? 'Choose…' : 'Not set' }] : [];
    return (
      <Select
        options={[...unset, ...options]}
        value={String(value ?? fallback ?? UNSET)}
        onValueChange={(choice) => set(choice === UNSET ? undefined : choice)}
      />
    );
  }
  const isText = type === 'text';
  return (
    <Input
      {...(!isText && { type: 'number', step: type === 'integer' ? 1 : 'any', min, max, className: 'max-w-40' })}
      {...(field.isSecret && { autoComplete: 'off' })}
      {...(field.isPassword && { type: 'password', autoComplete: 'new-password' })}
      required={required}
      placeholder={fallback === undefined ? undefined : String(fallback)}
      value={String(value ?? '')}
      onChange={({ target }) => set(target.value === '' ? undefined : isText ? target.value : target.valueAsNumber)}
    />
  );
}

interface SchemaFieldsProps {
  /** From `fieldsOf(schema)`. */
  fields: SchemaField[];
  /** Only what the user has set: an emptied field is left out, and so takes its default. */
  value: SchemaValues;
  onChange: (value: SchemaValues) => void;
  /** Stands in for the schema's defaults. */
  inherited?: SchemaValues;
  /** Goes before each field's name, so that a `Form` shows an error at `settings.minLength` beside its field. */
  prefix?: string;
}

/** The controls for an object schema. */
export function SchemaFields({ fields, value, onChange, inherited, prefix = '' }: SchemaFieldsProps): ReactNode {
  return fields.map((field) => {
    const { name, label } = field;
    const fallback = inherited?.[name] ?? field.default;
    const set = (next: unknown): void =>
      onChange(Object.fromEntries(Object.entries({ ...value, [name]: next }).filter(([, one]) => one !== undefined)));
    if (!field.fields) {
      return (
        <Field key={name} name={prefix + name} label={label} hint={hintOf(field, fallback)}>
          {controlOf(field, value[name], fallback, set)}
        </Field>
      );
    }
    const group = value[name] as SchemaValues | undefined;
    // An optional group that is left empty asks for nothing.
    const isAsked = field.required || group !== undefined;
    return (
      <fieldset key={name} className="flex min-w-0 flex-col gap-4 rounded-md border p-3 pt-2">
        <legend className="px-1 font-medium text-muted">{label}</legend>
        <SchemaFields
          fields={field.fields.map((inner) => ({ ...inner, required: inner.required && isAsked }))}
          value={group ?? {}}
          inherited={fallback as SchemaValues | undefined}
          prefix={`${prefix}${name}.`}
          onChange={(next) => set(Object.keys(next).length > 0 ? next : undefined)}
        />
      </fieldset>
    );
  });
}

/** For use inside a `Form`. It submits its values as JSON under `name`: read them with `jsonField(schema)`. */
export function SchemaForm(props: { name: string; fields: SchemaField[]; defaultValue?: SchemaValues }): ReactNode {
  const [value, setValue] = useState(props.defaultValue ?? {});
  return (
    <>
      <input type="hidden" name={props.name} value={JSON.stringify(value)} />
      <SchemaFields fields={props.fields} value={value} onChange={setValue} prefix={`${props.name}.`} />
    </>
  );
}
