'use client';

import type { ReactNode } from 'react';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import type { FormResult } from '@/lib/views/form';
import { signIn } from './call-auth';

interface NewAccountFormProps {
  create: (form: FormData) => Promise<FormResult<unknown>>;
  minPasswordLength: number;
  /** The address that an invitation fixes. */
  email?: string;
}

export function NewAccountForm({ create, minPasswordLength, email }: NewAccountFormProps): ReactNode {
  async function createAndSignIn(form: FormData): Promise<FormResult<unknown>> {
    const created = await create(form);
    // If signing in fails, the account still exists and the next page asks for it.
    if (created.ok) await signIn(form);
    return created;
  }
  return (
    <Form action={createAndSignIn} onDone={() => window.location.replace('/')}>
      <Field name="name" label="Name">
        <Input autoComplete="name" required autoFocus />
      </Field>
      <Field name="email" label="E-mail">
        <Input
          type="email"
          autoComplete="username"
          required
          defaultValue={email}
          readOnly={Boolean(email)}
          className="read-only:text-muted"
        />
      </Field>
      <Field name="password" label="Password" hint={`At least ${minPasswordLength} characters.`}>
        <Input type="password" autoComplete="new-password" required />
      </Field>
      <Submit className="mt-1">Create account</Submit>
    </Form>
  );
}
