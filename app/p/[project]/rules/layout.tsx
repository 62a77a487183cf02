import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DraftProvider } from '@/components/rules/draft';
import { DraftBar } from '@/components/rules/draft-bar';
import { RulesHeader } from '@/components/rules/header';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { listRules } from '@/lib/tuning/list-rules';
import { readConfig } from '@/lib/tuning/read-config';
import type { PageProps } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Rules' };

export default async function RulesLayout({
  params,
  children,
}: Pick<PageProps, 'params'> & { children: ReactNode }): Promise<ReactNode> {
  const access = await requireAccess((await params).project, 'read-names');
  const [{ config, version }, rules] = await Promise.all([readConfig(access), listRules(access)]);
  return (
    <DraftProvider saved={config} version={version} rules={rules} canTune={can(access, 'tune')}>
      <RulesHeader canExport={can(access, 'reveal')} />
      {children}
      <DraftBar />
    </DraftProvider>
  );
}
