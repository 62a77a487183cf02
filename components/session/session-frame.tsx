import type { ReactNode } from 'react';
import { OpenFromSession } from '@/components/incidents/open-from-session';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { PageHeader } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { LinkTabs } from '@/components/ui/tabs';
import { Time } from '@/components/ui/time';
import { projectPath, sessionPath, withQuery } from '@/lib/views/paths';
import type { SummaryView } from '@/lib/views/session/summary';
import type { Selection } from '@/lib/views/session/types';

const TABS = [
  { label: 'Conversation', path: '' },
  { label: 'Flow graph', path: '/graph' },
  { label: 'Spans', path: '/spans' },
] as const;

interface SessionFrameProps {
  project: string;
  sessionKey: string;
  summary: SummaryView;
  tab: (typeof TABS)[number]['label'];
  /** Carried from tab to tab. */
  place?: Partial<Selection> & { at?: string };
  panel: ReactNode;
  /** At the end of the header. */
  action: ReactNode;
  children: ReactNode;
}

export function SessionFrame({
  project,
  sessionKey,
  summary,
  tab,
  place,
  panel,
  action,
  children,
}: SessionFrameProps): ReactNode {
  const [gravest] = summary.findings;
  const tabs = TABS.map(({ label, path }) => ({
    label,
    href: withQuery(sessionPath(project, sessionKey) + path, { ...place }),
    current: label === tab,
    count: label === 'Spans' ? summary.counts.spans : undefined,
  }));
  return (
    <>
      <PageHeader
        parent={{ label: 'Sessions', href: `${projectPath(project)}/sessions` }}
        title={<RecordedText text={summary.id} className="whitespace-nowrap font-mono text-sm" />}
      >
        <span className="flex items-center gap-3 text-muted text-xs max-sm:hidden">
          <RecordedText text={summary.agent} className="max-w-48 truncate" />
          <Time value={summary.start} />
        </span>
        {summary.gaps.length > 0 && <Badge tone="warn">Incomplete</Badge>}
        {gravest && <SeverityBadge severity={gravest.severity} />}
        <OpenFromSession project={project} sessionKey={sessionKey} place={place} />
        {action}
      </PageHeader>
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <LinkTabs label="Views of the session" tabs={tabs} className="px-4 sm:px-6" />
          {children}
        </div>
        {panel}
      </div>
    </>
  );
}
