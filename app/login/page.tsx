import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { AuthFrame } from '@/components/access/auth-frame';
import { LoginForm } from '@/components/access/login-form';
import { ProviderChoice, ProviderFailure } from '@/components/access/provider';
import { hasUsers } from '@/lib/access/first-admin';
import { nextPath } from '@/lib/access/next-path';
import { currentUser } from '@/lib/access/page-access';
import { providerName } from '@/lib/access/single-sign-on';
import { type PageProps, queryOf } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Sign in' };

export default async function LoginPage(props: PageProps): Promise<ReactNode> {
  const query = await queryOf(props);
  const next = nextPath(query.next);
  if (await currentUser()) redirect(next);
  const description = (await hasUsers())
    ? 'No account? Ask an admin for an invitation.'
    : 'First time? Open the setup link that the server printed when it started.';
  return (
    <AuthFrame title="Sign in to Headwater" description={description}>
      <LoginForm>
        <ProviderFailure code={query.error} />
        <ProviderChoice name={providerName()} next={next} />
      </LoginForm>
    </AuthFrame>
  );
}
