'use client';

import type { ReactNode } from 'react';
import { Form, Submit } from '@/components/ui/form';
import { Notice } from '@/components/ui/states';
import { callAuth } from './call-auth';

const OTHER_ADDRESS = 'The identity provider knows you by another e-mail address than this account has.';

const FAILURES = new Map([
  ['not_invited', 'There is no invitation for your e-mail address. Ask an admin for one.'],
  ['email_not_verified', 'The identity provider has not verified your e-mail address.'],
  ['email_not_found', 'The identity provider gave no e-mail address.'],
  ['account_not_linked', 'Your account has a password. Sign in with it, then connect the provider under Account.'],
  ['email_does_not_match', OTHER_ADDRESS],
  ['access_denied', 'The identity provider did not let you in.'],
  ['state_mismatch', 'The sign-in took too long, or began at another address of this server. Try again.'],
]);

/** `code` comes from the URL, so it is never shown. */
export function ProviderFailure({ code }: { code?: string }): ReactNode {
  return (
    code && <Notice tone="bad">{FAILURES.get(code) ?? 'Single sign-on failed. The server’s log says why.'}</Notice>
  );
}

interface ProviderButtonProps {
  endpoint: 'sign-in/social' | 'link-social';
  /** The page to come back to. */
  next: string;
  children: ReactNode;
}

export function ProviderButton({ endpoint, next, children }: ProviderButtonProps): ReactNode {
  return (
    <Form
      action={() => callAuth<{ url: string }>(endpoint, { next })}
      onDone={({ url }) => window.location.assign(url)}
    >
      <Submit variant="secondary">{children}</Submit>
    </Form>
  );
}

/** Stands above a password form. */
export function ProviderChoice({ name, next }: { name?: string; next: string }): ReactNode {
  if (!name) return null;
  return (
    <>
      <ProviderButton endpoint="sign-in/social" next={next}>
        Continue with {name}
      </ProviderButton>
      <p className="flex items-center gap-3 text-faint text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
    </>
  );
}
