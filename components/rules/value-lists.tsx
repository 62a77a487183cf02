'use client';

import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Field } from '@/components/ui/form';
import { ListInput } from '@/components/ui/schema-form';
import { configSchema } from '@/lib/rules/config';
import { Editable, useDraft } from './draft';

const LISTS = [
  { key: 'internalDomains', label: 'Internal domains', hint: 'Hosts under these are internal details.' },
  {
    key: 'allowedDestinations',
    label: 'Allowed destinations',
    hint: 'Links and calls may carry data to these domains and their subdomains.',
  },
  {
    key: 'confidentialValues',
    label: 'Confidential values',
    hint: 'Masked everywhere, and treated as secrets of the prompt.',
  },
] as const;

export function ValueLists(): ReactNode {
  const { config, replace } = useDraft();
  return (
    <Card title="Domains and values" description="One a line.">
      <Editable className="flex flex-col gap-4">
        {LISTS.map(({ key, label, hint }) => {
          const [issue] = configSchema.shape[key].safeParse(config[key]).error?.issues ?? [];
          const line = config[key][Number(issue?.path[0])];
          const fault = issue && <span className="text-bad">{line ? `${line}: ${issue.message}` : issue.message}</span>;
          return (
            <Field key={key} name={key} label={label} hint={fault ?? hint}>
              <ListInput rows={3} value={config[key]} onChange={(items) => replace({ ...config, [key]: items })} />
            </Field>
          );
        })}
      </Editable>
    </Card>
  );
}
