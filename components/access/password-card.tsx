'use client';

import { type ReactNode, useState } from 'react';
import { Card } from '@/components/ui/card';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { callAuth } from './call-auth';

export function PasswordCard({ minLength }: { minLength: number }): ReactNode {
  const [changes, setChanges] = useState(0);
  return (
    <Card title="Password" description="Changing it signs you out everywhere else.">
      <Form
        key={changes}
        action={(form) => callAuth('change-password', form, 'The current password is wrong.')}
        success="Password changed"
        onDone={() => setChanges(changes + 1)}
        className="flex max-w-sm flex-col gap-4"
      >
        <Field name="currentPassword" label="Current password">
          <Input type="password" autoComplete="current-password" required />
        </Field>
        <Field name="newPassword" label="New password" hint={`At least ${minLength} characters.`}>
          <Input type="password" autoComplete="new-password" required minLength={minLength} maxLength={128} />
        </Field>
        <Submit variant="secondary" className="self-start">
          Change password
        </Submit>
      </Form>
    </Card>
  );
}

export function OtherLoginsCard(): ReactNode {
  return (
    <Card title="Other browsers" description="A sign-in lasts seven days.">
      <Form action={() => callAuth('revoke-other-sessions', {})} success="Signed out everywhere else">
        <Submit variant="secondary" className="self-start">
          Sign out everywhere else
        </Submit>
      </Form>
    </Card>
  );
}
