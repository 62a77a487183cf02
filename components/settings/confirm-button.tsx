'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Form, Submit } from '@/components/ui/form';
import type { FormResult } from '@/lib/views/form';

interface ConfirmButtonProps {
  verb: string;
  noun: string;
  /** Which one, by its name and by the id that the action is given. */
  name: string;
  id: string;
  consequence: string;
  action: (form: FormData) => Promise<FormResult<void>>;
  success: string;
}

export function ConfirmButton({ verb, noun, name, id, consequence, action, success }: ConfirmButtonProps): ReactNode {
  return (
    <Dialog title={`${verb} “${name}”?`} description={consequence} trigger={<Button size="sm">{verb}</Button>}>
      <Form action={action} success={success}>
        <input type="hidden" name="id" value={id} />
        <DialogFooter>
          <Submit variant="danger">
            {verb} {noun}
          </Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
