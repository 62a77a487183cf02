import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { OtherLoginsCard, PasswordCard } from '@/components/access/password-card';
import { ProviderButton, ProviderFailure } from '@/components/access/provider';
import { TwoFactorCard } from '@/components/access/two-factor-card';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { PageBody, PageHeader } from '@/components/ui/page';
import { MIN_PASSWORD_LENGTH } from '@/lib/access/credentials';
import { requireAccess, requireUser } from '@/lib/access/page-access';
import { providerName } from '@/lib/access/single-sign-on';
import { signInMethodsOf } from '@/lib/access/user-access';
import { type PageProps, projectPath, queryOf } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Account' };

export default async function AccountPage(props: PageProps): Promise<ReactNode> {
  const { project } = await requireAccess((await props.params).project, 'read-names');
  const user = await requireUser();
  const { password, twoFactor, singleSignOn } = await signInMethodsOf(user);
  const provider = providerName();
  return (
    <>
      <PageHeader title="Account">
        <span className="truncate text-muted">{user.email}</span>
      </PageHeader>
      <PageBody narrow>
        <ProviderFailure code={(await queryOf(props)).error} />
        {password && <TwoFactorCard enabled={twoFactor} />}
        {password && <PasswordCard minLength={MIN_PASSWORD_LENGTH} />}
        {provider && (
          <Card title="Single sign-on" description={`With ${provider}, the provider asks for your second factor.`}>
            <div className="flex">
              {singleSignOn ? (
                <Badge tone="good">Connected</Badge>
              ) : (
                <ProviderButton endpoint="link-social" next={`${projectPath(project.slug)}/account`}>
                  Connect {provider}
                </ProviderButton>
              )}
            </div>
          </Card>
        )}
        <OtherLoginsCard />
      </PageBody>
    </>
  );
}
