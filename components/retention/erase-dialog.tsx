'use client';

import { Eraser } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import type { ErasurePreview } from '@/lib/retention/erase';
import type { FormResult } from '@/lib/views/form';

interface EraseDialogProps {
  preview(form: FormData): Promise<FormResult<ErasurePreview>>;
  erase(form: FormData): Promise<FormResult<void>>;
}

const KINDS = [
  { value: 'user', label: 'A user', hint: 'Every session that this user has begun so far.' },
  { value: 'session', label: 'A session', hint: 'Also whatever is sent with its id from now on.' },
];

function Consequences({ found: { sessions, incidents } }: { found: ErasurePreview }): ReactNode {
  if (sessions === 0) {
    return (
      <Notice title="No stored session has this id">
        Check its spelling and letter case. Erasing it still keeps out what arrives late.
      </Notice>
    );
  }
  return (
    <Notice tone="warn" title={`${plural(sessions, 'session')} will be erased for good`}>
      Content, findings, audit rows and search entries all go.
      {incidents > 0 && ` ${plural(incidents, 'incident')} will lose evidence.`}
    </Notice>
  );
}

/** Shows what an id matches before it erases. Any edit asks again. */
export function EraseDialog({ preview, erase }: EraseDialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  const [found, setFound] = useState<ErasurePreview>();
  const forget = (): void => setFound(undefined);
  return (
    <Dialog
      title="Erase a user or a session"
      description="Sending or importing the same data again will not bring it back."
      open={open}
      onOpenChange={(isOpen) => {
        setOpen(isOpen);
        forget();
      }}
      trigger={
        <Button>
          <Eraser />
          Erase…
        </Button>
      }
    >
      <Form<unknown>
        action={found ? erase : preview}
        success={found && 'Erasure started'}
        onDone={(answer) => (found ? setOpen(false) : setFound(answer as ErasurePreview))}
      >
        <Field name="kind" label="What to erase">
          <Select options={KINDS} defaultValue="user" onValueChange={forget} />
        </Field>
        <Field name="id" label="Id" hint="As your agent sends it. Only a keyed digest of it is kept.">
          <Input
            required
            maxLength={2000}
            autoComplete="off"
            spellCheck={false}
            className="font-mono"
            onChange={forget}
          />
        </Field>
        {found && <Consequences found={found} />}
        <DialogFooter>
          <Submit variant={found ? 'danger' : 'primary'}>{found ? 'Erase for good' : 'Find sessions'}</Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
