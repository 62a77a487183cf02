'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import type { FormResult } from '@/lib/views/form';

type Action = (form: FormData) => Promise<FormResult<unknown>>;

function NameField({ name }: { name?: string }): ReactNode {
  return (
    <Field name="name" label="Name">
      <Input required maxLength={80} autoComplete="off" defaultValue={name} />
    </Field>
  );
}

export function RenameProject({ name, rename }: { name: string; rename: Action }): ReactNode {
  return (
    <Form action={rename} success="Project renamed" className="flex max-w-sm flex-col gap-4">
      <NameField name={name} />
      <Submit variant="secondary" className="self-start">
        Rename
      </Submit>
    </Form>
  );
}

export function NewProject({ add }: { add: Action }): ReactNode {
  return (
    <Dialog
      title="Create a project"
      description="You will be its admin, and at first its only member."
      trigger={
        <Button variant="primary">
          <Plus />
          New project
        </Button>
      }
    >
      <Form action={add}>
        <NameField />
        <DialogFooter>
          <Submit>Create</Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
