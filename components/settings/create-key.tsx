'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import type { KeyScope } from '@/lib/db/generated/enums';
import type { FormResult } from '@/lib/views/form';

export const SCOPES: Record<KeyScope, { label: string; hint: string }> = {
  send: { label: 'Send', hint: 'Sends traces and files, and reads nothing. For agents.' },
  policy: { label: 'Read policy', hint: 'Reads tool policies only.' },
  read: { label: 'Read', hint: 'Reads findings and masked content through the API.' },
  write: { label: 'Write', hint: 'Acts as an analyst: reads, reveals and triages.' },
};

const SCOPE_OPTIONS = Object.entries(SCOPES).map(([value, scope]) => ({ value, ...scope }));

export function CreateKey({ create }: { create: (form: FormData) => Promise<FormResult<string>> }): ReactNode {
  const [key, setKey] = useState<string>();
  return (
    <Dialog
      title={key ? 'Copy your key' : 'Create a key'}
      description={
        key ? 'It is shown only this once.' : 'Give each agent or script its own, so that you can revoke it alone.'
      }
      onOpenChange={() => setKey(undefined)}
      trigger={
        <Button variant="primary">
          <Plus />
          Create key
        </Button>
      }
    >
      {key ? (
        <div className="flex flex-col gap-4">
          <CodeBlock label="key" code={key} />
          <DialogFooter close="Done" />
        </div>
      ) : (
        <Form action={create} onDone={setKey}>
          <Field name="name" label="Name">
            <Input required maxLength={100} autoComplete="off" placeholder="Support agent, production" />
          </Field>
          <Field name="scope" label="Scope">
            <Select options={SCOPE_OPTIONS} defaultValue="send" />
          </Field>
          <DialogFooter>
            <Submit>Create</Submit>
          </DialogFooter>
        </Form>
      )}
    </Dialog>
  );
}
