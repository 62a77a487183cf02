'use client';

import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { callAuth, signIn, signOut } from './call-auth';

/** The page then sends the user on. */
const reload = (): void => window.location.reload();

function CodeForm(): ReactNode {
  const [backup, setBackup] = useState(false);
  const path = backup ? 'two-factor/verify-backup-code' : 'two-factor/verify-totp';
  return (
    <Form key={path} action={(form) => callAuth(path, form, 'That code is wrong, or has been used.')} onDone={reload}>
      <Field
        name="code"
        label={backup ? 'Backup code' : 'Code'}
        hint={backup ? 'Each one works once.' : 'The six digits in your authenticator app.'}
      >
        <Input autoComplete="one-time-code" inputMode={backup ? 'text' : 'numeric'} required autoFocus />
      </Field>
      <Submit>Verify</Submit>
      <Button variant="ghost" onClick={() => setBackup(!backup)}>
        {backup ? 'Use the authenticator app' : 'Use a backup code'}
      </Button>
    </Form>
  );
}

/** The children are other ways to sign in. */
export function LoginForm({ children }: { children?: ReactNode }): ReactNode {
  const [owesCode, setOwesCode] = useState(false);
  if (owesCode) return <CodeForm />;
  return (
    <>
      {children}
      <Form action={signIn} onDone={({ twoFactorRedirect }) => (twoFactorRedirect ? setOwesCode(true) : reload())}>
        <Field name="email" label="E-mail">
          <Input type="email" autoComplete="username" required autoFocus />
        </Field>
        <Field name="password" label="Password">
          <Input type="password" autoComplete="current-password" required />
        </Field>
        <Submit className="mt-1">Sign in</Submit>
      </Form>
    </>
  );
}

export function SignOutButton({ next }: { next?: string }): ReactNode {
  return (
    <Button className="w-full" onClick={() => signOut(next)}>
      Sign out
    </Button>
  );
}
