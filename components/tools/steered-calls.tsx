import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import type { ToolRef } from '@/lib/tools/types';
import type { VersionView } from '@/lib/tools/view-version';
import { projectPath, withQuery } from '@/lib/views/paths';
import { FindingLinks } from './finding-links';

export function SteeredCalls(props: { project: string; subject: ToolRef; steered: VersionView['steered'] }): ReactNode {
  const { project, subject, steered } = props;
  const { items, total } = steered;
  const rest = total > items.length ? ` These are the latest ${items.length}.` : '';
  const links = items.map(({ id, alertId, severity, title, time }) => ({
    ...{ alertId, time, findingId: id, sentence: title },
    lead: <SeverityBadge severity={severity} />,
  }));
  return (
    <Card
      flush
      title="Calls it steered"
      description={total > 0 && `${plural(total, 'finding')} of a call that obeyed these words.${rest}`}
      action={
        <ButtonLink
          size="sm"
          variant="ghost"
          prefetch={false}
          href={withQuery(`${projectPath(project)}/alerts`, { ...subject, status: 'all' })}
        >
          All alerts of this tool
        </ButtonLink>
      }
    >
      {total === 0 && <p className="px-4 py-3 text-muted">No call traces to the words of this version.</p>}
      <FindingLinks project={project} items={links} />
    </Card>
  );
}
