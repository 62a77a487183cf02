import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AuthFrame } from '@/components/access/auth-frame';
import { NewAccountForm } from '@/components/access/new-account-form';
import { ButtonLink } from '@/components/ui/button';
import { MIN_PASSWORD_LENGTH } from '@/lib/access/credentials';
import { isSetupToken } from '@/lib/access/first-admin';
import type { PageProps } from '@/lib/views/paths';
import { createFirstAdminAction } from './actions';

export const metadata: Metadata = { title: 'Set up' };

export default async function SetupPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { token } = await searchParams;
  if (typeof token !== 'string' || !(await isSetupToken(token))) {
    return (
      <AuthFrame
        title="This setup link no longer works"
        description="It works once. Until there is an admin, the server prints a new one each time it starts."
      >
        <ButtonLink href="/login" variant="primary" className="w-full">
          Sign in
        </ButtonLink>
      </AuthFrame>
    );
  }
  return (
    <AuthFrame title="Welcome to Headwater" description="Create the first admin account. There is no open sign-up.">
      <NewAccountForm create={createFirstAdminAction.bind(null, token)} minPasswordLength={MIN_PASSWORD_LENGTH} />
    </AuthFrame>
  );
}
