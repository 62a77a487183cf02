'use client';

import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SeverityIcon } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { SEVERITY_OPTIONS } from '@/components/ui/options';
import { RecordedText } from '@/components/ui/recorded-text';
import { Select } from '@/components/ui/select';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { IncidentRow } from '@/lib/incidents/list-incidents';
import { CAUSES } from '@/lib/incidents/names';
import type { Owner } from '@/lib/incidents/owners';
import type { Severity } from '@/lib/rules/types';
import { useIncident } from './incident-context';
import { STATUS_OPTIONS } from './status';
import { TextForm } from './text-form';

const NOBODY = '*';
const SEVERITIES = SEVERITY_OPTIONS.map(({ value, label }) => ({
  value,
  label: (
    <span className="flex items-center gap-1.5">
      <SeverityIcon severity={value as Severity} />
      {label}
    </span>
  ),
}));

export function Heading({ incident, owners }: { incident: IncidentRow; owners: Owner[] }): ReactNode {
  const { title, status, severity, owner, agent, cause, createdAt } = incident;
  const { change, canTriage } = useIncident();
  const [renaming, setRenaming] = useState(false);
  const patch = (body: object): Promise<unknown> => change('PATCH', '', body);
  const look = { disabled: !canTriage, className: 'h-7! max-w-56 disabled:opacity-100!' };
  return (
    <div className="flex shrink-0 flex-col gap-2.5 px-4 pt-4 pb-1 sm:px-6">
      {renaming ? (
        <TextForm
          label="Title"
          initial={title}
          maxLength={200}
          actions={{ Save: (text) => patch({ title: text }) }}
          onClose={() => setRenaming(false)}
        />
      ) : (
        <div className="flex min-h-8 items-start gap-1">
          <h2 className="min-w-0 font-semibold text-lg leading-7 tracking-tight">
            <RecordedText text={title} />
          </h2>
          {canTriage && (
            <IconButton label="Change the title" onClick={() => setRenaming(true)}>
              <Pencil className="size-3.5" />
            </IconButton>
          )}
        </div>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Select
          {...look}
          aria-label="Status"
          options={STATUS_OPTIONS}
          value={status}
          onValueChange={(next) => patch({ status: next })}
        />
        <Select
          {...look}
          aria-label="Severity"
          options={SEVERITIES}
          value={severity}
          onValueChange={(next) => patch({ severity: next })}
        />
        <Select
          {...look}
          aria-label="Owner"
          prefix="Owner"
          options={[{ value: NOBODY, label: 'Nobody' }, ...owners.map(({ id, name }) => ({ value: id, label: name }))]}
          value={owner?.id ?? NOBODY}
          onValueChange={(next) => patch({ ownerId: next === NOBODY ? null : next })}
        />
        <p className="min-w-0 pl-1 text-muted">
          <Name mono={false}>{agent}</Name> · opened <Time value={createdAt} />
          {cause && ` · ${CAUSES[cause]}`}
        </p>
      </div>
    </div>
  );
}
