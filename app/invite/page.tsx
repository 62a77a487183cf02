import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AuthFrame } from '@/components/access/auth-frame';
import { SignOutButton } from '@/components/access/login-form';
import { NewAccountForm } from '@/components/access/new-account-form';
import { ProviderChoice } from '@/components/access/provider';
import { ButtonLink } from '@/components/ui/button';
import { Form, Submit } from '@/components/ui/form';
import { Notice } from '@/components/ui/states';
import { MIN_PASSWORD_LENGTH } from '@/lib/access/credentials';
import { findInvitation, hasAccount, invitationPath } from '@/lib/access/invitations';
import { loginPath } from '@/lib/access/next-path';
import { currentUser } from '@/lib/access/page-access';
import { providerName } from '@/lib/access/single-sign-on';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { acceptAsNewUserAction, acceptInvitationAction } from './actions';

export const metadata: Metadata = { title: 'Invitation' };

async function WayIn({ token, email }: { token: string; email: string }): Promise<ReactNode> {
  const user = await currentUser();
  const here = invitationPath(token);
  if (user?.email === email) {
    return (
      <Form action={acceptInvitationAction.bind(null, token)}>
        <Submit>Join project</Submit>
      </Form>
    );
  }
  if (user) {
    return (
      <>
        <Notice tone="warn">You are signed in as {user.email}.</Notice>
        <SignOutButton next={here} />
      </>
    );
  }
  if (await hasAccount(email)) {
    return (
      <ButtonLink href={loginPath(here)} variant="primary">
        Sign in to join
      </ButtonLink>
    );
  }
  const create = acceptAsNewUserAction.bind(null, token);
  return (
    <>
      <ProviderChoice name={providerName()} next={here} />
      <NewAccountForm create={create} email={email} minPasswordLength={MIN_PASSWORD_LENGTH} />
    </>
  );
}

export default async function InvitePage(props: PageProps): Promise<ReactNode> {
  const { token = '' } = await queryOf(props);
  const invitation = await findInvitation(token);
  if (!invitation) {
    return (
      <AuthFrame
        title="This invitation no longer works"
        description="It works once, within seven days. Ask an admin for a new one."
      >
        <ButtonLink href="/login" variant="primary">
          Sign in
        </ButtonLink>
      </AuthFrame>
    );
  }
  const { project, email, role, invitedBy } = invitation;
  return (
    <AuthFrame title={`Join ${project.name}`} description={`${invitedBy} has invited ${email} as ${role}.`}>
      <WayIn token={token} email={email} />
    </AuthFrame>
  );
}
