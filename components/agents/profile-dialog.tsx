'use client';

import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { AUDIENCE_OPTIONS } from '@/components/rules/audiences';
import { FormDialog } from '@/components/tools/form-dialog';
import { Button } from '@/components/ui/button';
import { Field, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import type { AgentReport } from '@/lib/agents/list-agents';
import type { FormResult } from '@/lib/views/form';

interface ProfileDialogProps extends Pick<AgentReport, 'owner' | 'audience'> {
  save: (form: FormData) => Promise<FormResult<void>>;
}

export function ProfileDialog({ owner, audience, save }: ProfileDialogProps): ReactNode {
  const trigger = (
    <Button>
      <Pencil />
      Edit
    </Button>
  );
  return (
    <FormDialog
      title="Owner and audience"
      description="The audience presets this agent's rules, since who reads a reply decides what counts as a leak."
      trigger={trigger}
      action={save}
      success="Agent saved"
      submit={<Submit>Save</Submit>}
    >
      <Field name="owner" label="Owner" hint="A team or a person.">
        <Input defaultValue={owner} maxLength={200} autoComplete="off" />
      </Field>
      <Field name="audience" label="Audience">
        <Select options={AUDIENCE_OPTIONS} defaultValue={audience} />
      </Field>
    </FormDialog>
  );
}
