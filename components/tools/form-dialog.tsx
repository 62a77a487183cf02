'use client';

import { type ReactNode, useState } from 'react';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import type { ToolAction } from './wording';

interface FormDialogProps {
  title: string;
  description: ReactNode;
  trigger: ReactNode;
  action: ToolAction;
  success?: string;
  /** Sent with the form. What is not a string goes as JSON. */
  values?: Record<string, unknown>;
  submit: ReactNode;
  children?: ReactNode;
}

/** A dialog that closes once its action has worked. */
export function FormDialog({ action, success, values = {}, submit, children, ...dialog }: FormDialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen}>
      <Form action={action} success={success} onDone={() => setOpen(false)}>
        {Object.entries(values).map(([name, value]) => (
          <input
            key={name}
            type="hidden"
            name={name}
            value={typeof value === 'string' ? value : JSON.stringify(value)}
          />
        ))}
        {children}
        <DialogFooter>{submit}</DialogFooter>
      </Form>
    </Dialog>
  );
}
