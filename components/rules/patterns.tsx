'use client';

import type { ReactNode } from 'react';
import { Field } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { configSchema } from '@/lib/rules/config';
import { compilePattern } from '@/lib/sensitive/patterns';
import { Value } from './change-list';
import { useDraft } from './draft';
import { ItemList } from './item-list';

const schema = configSchema.shape.patterns.unwrap().element.superRefine(({ pattern }, check) => {
  try {
    compilePattern(pattern);
  } catch (error) {
    check.addIssue({ code: 'custom', path: ['pattern'], message: `Not valid RE2: ${(error as Error).message}` });
  }
});

export function Patterns(): ReactNode {
  const { config, replace } = useDraft();
  return (
    <ItemList
      title="Sensitive patterns"
      description="Your own kinds of value. Matches are masked, and count as sensitive."
      noun="pattern"
      items={config.patterns}
      onChange={(patterns) => replace({ ...config, patterns })}
      schema={() => schema}
      row={({ name, pattern }) => (
        <>
          <span className="font-medium">{name}</span>
          <Value text={pattern} className="text-muted" />
        </>
      )}
      fields={(item) => (
        <>
          <Field name="name" label="Name" hint="Findings and flow rules call the value by this name.">
            <Input required placeholder="staff-badge" defaultValue={item?.name} />
          </Field>
          <Field
            name="pattern"
            label="Pattern"
            hint="RE2 syntax: no lookaround and no back-references. Start with (?i) to ignore case."
          >
            <Input
              required
              autoComplete="off"
              spellCheck={false}
              placeholder="EMP-\d{6}"
              className="font-mono text-xs"
              defaultValue={item?.pattern}
            />
          </Field>
        </>
      )}
    />
  );
}
