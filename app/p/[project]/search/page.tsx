import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SearchScreen } from '@/components/search/search-screen';
import { PageHeader } from '@/components/ui/page';
import { PeriodFilter } from '@/components/ui/period-filter';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { selectionSchema } from '@/lib/views/session/selection';

export const metadata: Metadata = { title: 'Search' };

export default async function SearchPage(props: PageProps): Promise<ReactNode> {
  const access = await requireAccess((await props.params).project, 'read-content');
  const { session, period, ...place } = await queryOf(props);
  const selection = selectionSchema.safeParse(place).data;
  return (
    <>
      <PageHeader title="Search">
        <PeriodFilter />
      </PageHeader>
      <SearchScreen
        period={period}
        selected={session && selection ? { ...selection, sessionKey: session } : undefined}
        canReveal={can(access, 'reveal')}
        canTriage={can(access, 'triage')}
      />
    </>
  );
}
