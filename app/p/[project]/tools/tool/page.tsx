import { ChartNoAxesColumn } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Activity } from '@/components/tools/activity';
import { plural } from '@/components/ui/format';
import { PeriodFilter } from '@/components/ui/period-filter';
import { EmptyState, Notice } from '@/components/ui/states';
import { toolPath } from '@/lib/tools/paths';
import { activityQuerySchema, viewActivity } from '@/lib/tools/view-activity';
import type { PageProps } from '@/lib/views/paths';
import { readPreferences } from '@/lib/views/preferences';
import { loadTool, ToolFrame } from './frame';

export const metadata: Metadata = { title: 'Tool' };

export default async function ToolActivityPage(props: PageProps): Promise<ReactNode> {
  const page = await loadTool(props);
  const { project, access, subject, row } = page;
  const view = await viewActivity(access, activityQuerySchema.parse(page.query), (await readPreferences()).zone);
  return (
    <ToolFrame page={page} actions={<PeriodFilter />}>
      {(row.changes > 0 || row.standing === 'rejected') && (
        <Notice tone="warn">
          {row.changes > 0
            ? `${plural(row.changes, 'version')} of this tool appeared without notice.`
            : 'The version that the agent offered last is rejected.'}{' '}
          <Link href={toolPath(project, subject, 'versions')} className="link">
            See what changed
          </Link>
        </Notice>
      )}
      {view.totals ? (
        <Activity project={project} view={view} />
      ) : (
        <EmptyState icon={ChartNoAxesColumn} title="No calls in this period">
          Its calls, their sizes, results and destinations are charted here.
        </EmptyState>
      )}
    </ToolFrame>
  );
}
