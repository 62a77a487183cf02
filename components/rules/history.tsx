'use client';

import { History as HistoryIcon, Undo2 } from 'lucide-react';
import { type ReactNode, useState, useTransition } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { PeriodFilter } from '@/components/ui/period-filter';
import { EmptyState } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import type { ListedVersion } from '@/lib/tuning/history';
import type { FormResult } from '@/lib/views/form';
import { askApi, configUrl } from './call-api';
import { ChangeList } from './change-list';
import { useDraft } from './draft';
import { USUAL_PERIOD, usePeriod } from './use-period';
import { useUndo } from './use-undo';

export function ApplyToPast(): ReactNode {
  const { project } = useProject();
  const period = usePeriod();
  const [queued, setQueued] = useState<number>();
  const apply = (): Promise<FormResult<number>> =>
    askApi<{ sessions: number }>(configUrl(project, '/reanalyse'), period).then(
      ({ sessions }) => ({ ok: true, data: sessions }),
      ({ message }: Error) => ({ ok: false, message }),
    );
  return (
    <Card
      title="Apply to the past"
      description="Analyses stored sessions again under the version in force. Findings come and go, triage stays, and nobody is notified."
    >
      <div className="flex flex-wrap items-center gap-2">
        <PeriodFilter fallback={USUAL_PERIOD} />
        <Form action={apply} onDone={setQueued} className="flex items-center gap-2">
          <Submit variant="secondary">Apply</Submit>
        </Form>
        <span role="status" className="ml-1 text-muted">
          {queued !== undefined && `${plural(queued, 'session')} queued`}
        </span>
      </div>
    </Card>
  );
}

function Version({ listed, isNewest }: { listed: ListedVersion; isNewest: boolean }): ReactNode {
  const { version, author, createdAt, note, changes, changeCount } = listed;
  const [busy, startTransition] = useTransition();
  const undo = useUndo();
  return (
    <article aria-label={`Version ${version}`} className="mt-2 flex flex-col gap-2">
      <header className="flex min-h-7 flex-wrap items-center gap-x-3">
        <h2 className="font-semibold">Version {version}</h2>
        {isNewest && <Badge tone="good">In force</Badge>}
        <span className="flex-1 text-muted">
          {author} · <Time value={createdAt} />
        </span>
        {useDraft().canTune && (
          <Button size="sm" busy={busy} onClick={() => startTransition(() => undo(version))}>
            <Undo2 />
            Undo
          </Button>
        )}
      </header>
      {note && <p className="break-words">{note}</p>}
      <ChangeList changes={changes} total={changeCount} />
    </article>
  );
}

export function Versions({ versions, isFirstPage }: { versions: ListedVersion[]; isFirstPage: boolean }): ReactNode {
  if (versions.length > 0) {
    return versions.map((listed, index) => (
      <Version key={listed.version} listed={listed} isNewest={isFirstPage && index === 0} />
    ));
  }
  return (
    <EmptyState icon={HistoryIcon} title="Nothing has been changed">
      The defaults are in force. Each save appears here with its author, and can be undone.
    </EmptyState>
  );
}
