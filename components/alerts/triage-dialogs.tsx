'use client';

import type { ReactNode } from 'react';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import type { Triage } from '@/lib/alerts/triage';
import type { FormResult } from '@/lib/views/form';

export interface TriageDialogProps {
  ids: string[];
  finish: (request: Triage) => Promise<FormResult<void>>;
  onClose: () => void;
}

const SNOOZE_HOURS = { '1 hour': 1, '4 hours': 4, '1 day': 24, '1 week': 168, '30 days': 720 };
const NOBODY = '*';

export function SnoozeDialog({ ids, finish, onClose }: TriageDialogProps): ReactNode {
  const untilOf = (form: FormData): string => new Date(Date.now() + Number(form.get('hours')) * 3600_000).toISOString();
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Snooze ${plural(ids.length, 'alert')}`}
      description="Nobody is notified meanwhile. Then it is open again, and notifies if it has new findings."
    >
      <Form action={(form) => finish({ ids, action: 'snooze', until: untilOf(form) })}>
        <div className="flex flex-wrap gap-2">
          {Object.entries(SNOOZE_HOURS).map(([label, hours]) => (
            <Submit key={hours} variant="secondary" name="hours" value={hours}>
              {label}
            </Submit>
          ))}
        </div>
      </Form>
    </Dialog>
  );
}

export function AssignDialog(props: TriageDialogProps & { assignees: string[]; me: string }): ReactNode {
  const { ids, finish, onClose, assignees, me } = props;
  const options = assignees.map((value) => ({ value, label: value === me ? `${value} (you)` : value }));
  const assigneeOf = (value: string): string | null => (value === NOBODY ? null : value);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Assign ${plural(ids.length, 'alert')}`}
      description="To an analyst or an admin of this project."
    >
      <Form action={(form) => finish({ ids, action: 'assign', assignee: assigneeOf(String(form.get('assignee'))) })}>
        <Field name="assignee" label="Assignee">
          <Select options={[...options, { value: NOBODY, label: 'Nobody' }]} defaultValue={me} />
        </Field>
        <DialogFooter>
          <Submit>Assign</Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
