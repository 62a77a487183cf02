import { Download } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { LogTable } from '@/components/settings/log-table';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { FilterBar, SelectFilter, TextFilter } from '@/components/ui/filters';
import { capitalise } from '@/components/ui/format';
import { Pager } from '@/components/ui/pager';
import { PeriodFilter } from '@/components/ui/period-filter';
import { requireAccess } from '@/lib/access/page-access';
import { LOG_KINDS, logQuerySchema, readLog } from '@/lib/access/read-log';
import { type PageProps, queryOf, withQuery } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Access log' };

const KIND_OPTIONS = LOG_KINDS.map((value) => ({ value, label: capitalise(value) }));
const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

export default async function AccessLogPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'administer');
  const query = logQuerySchema.catch(logQuerySchema.parse({})).parse(await queryOf(props));
  const { items, nextCursor } = await readLog(access, query);
  const { kind, q, period } = query;
  const exports = Object.entries(FORMATS).map(([format, label]) => (
    <a
      key={format}
      download
      href={withQuery('/api/v1/access-log/export', { project, kind, q, period, format })}
      className={buttonClass({})}
    >
      <Download />
      {label}
    </a>
  ));
  return (
    <Card
      flush
      title="Access log"
      description="Who saw or changed what. Entries cannot be edited."
      action={<div className="flex gap-2 max-sm:flex-col">{exports}</div>}
      className="[&_nav]:px-4 [&_search]:px-4"
    >
      <FilterBar params={['q', 'kind']}>
        <TextFilter param="q" label="Person, action or subject" />
        <SelectFilter param="kind" label="Show" anyLabel="All" options={KIND_OPTIONS} />
        <PeriodFilter />
      </FilterBar>
      <LogTable entries={items} />
      {(query.cursor || nextCursor) && <Pager nextCursor={nextCursor}>Newest first</Pager>}
    </Card>
  );
}
