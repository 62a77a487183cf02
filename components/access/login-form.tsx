'use client';

import type { ReactNode } from 'react';
import { postToAuth, signOut } from '@/components/shell/account';
import { Button } from '@/components/ui/button';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import type { FormResult } from '@/lib/views/form';

const REFUSALS: Record<number, string> = {
  400: 'That e-mail address or password is wrong.',
  401: 'That e-mail address or password is wrong.',
  403: 'The server does not accept sign-ins from this address. Open it by the address that it printed at start.',
  429: 'Too many attempts. Wait a minute, then try again.',
};

/** Goes through better-auth's own endpoint, which throttles attempts. */
export async function signIn(form: FormData): Promise<FormResult> {
  const response = await postToAuth('sign-in/email', { email: form.get('email'), password: form.get('password') });
  if (response.ok) return { ok: true, data: undefined };
  return { ok: false, message: REFUSALS[response.status] ?? 'The server could not sign you in. Try again.' };
}

/** Signing in loads the page again, and it then sends the user on. */
export function LoginForm(): ReactNode {
  return (
    <Form action={signIn} onDone={() => window.location.reload()}>
      <Field name="email" label="E-mail">
        <Input type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field name="password" label="Password">
        <Input type="password" autoComplete="current-password" required />
      </Field>
      <Submit className="mt-1">Sign in</Submit>
    </Form>
  );
}

export function SignOutButton(): ReactNode {
  return (
    <Button className="w-full" onClick={signOut}>
      Sign out
    </Button>
  );
}
