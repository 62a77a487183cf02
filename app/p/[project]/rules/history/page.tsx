import type { ReactNode } from 'react';
import { ApplyToPast, Versions } from '@/components/rules/history';
import { PageBody } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { historyQuerySchema, listVersions } from '@/lib/tuning/history';
import { type PageProps, queryOf } from '@/lib/views/paths';

export default async function HistoryPage(props: PageProps): Promise<ReactNode> {
  const access = await requireAccess((await props.params).project, 'read-names');
  const query = historyQuerySchema.safeParse(await queryOf(props)).data ?? historyQuerySchema.parse({});
  const { items, nextCursor } = await listVersions(access, query);
  return (
    <>
      <PageBody narrow>
        {can(access, 'tune') && <ApplyToPast />}
        <Versions versions={items} isFirstPage={!query.cursor} />
      </PageBody>
      {(nextCursor || query.cursor) && <Pager nextCursor={nextCursor} />}
    </>
  );
}
