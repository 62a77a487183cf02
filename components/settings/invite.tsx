'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ROLE_OPTIONS } from '@/components/access/roles';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import type { FormResult } from '@/lib/views/form';

export function Invite({ invite }: { invite: (form: FormData) => Promise<FormResult<string>> }): ReactNode {
  const [link, setLink] = useState<string>();
  return (
    <Dialog
      title={link ? 'Send them this link' : 'Invite someone'}
      description={
        link
          ? 'It works once, within seven days, and is shown only now. Whoever holds it can join.'
          : 'You get a link to pass on. Headwater sends no e-mail.'
      }
      onOpenChange={() => setLink(undefined)}
      trigger={
        <Button variant="primary">
          <Plus />
          Invite
        </Button>
      }
    >
      {link ? (
        <div className="flex flex-col gap-4">
          <CodeBlock label="link" code={link} />
          <DialogFooter close="Done" />
        </div>
      ) : (
        <Form action={invite} onDone={setLink}>
          <Field name="email" label="E-mail">
            <Input type="email" required autoComplete="off" />
          </Field>
          <Field name="role" label="Role">
            <Select options={ROLE_OPTIONS} defaultValue="viewer" />
          </Field>
          <DialogFooter>
            <Submit>Create link</Submit>
          </DialogFooter>
        </Form>
      )}
    </Dialog>
  );
}
