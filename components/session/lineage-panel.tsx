'use client';

import { LocateFixed, Route } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { WhereElse } from '@/components/search/where-else';
import { Button, buttonClass } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { SourceBadge } from '@/components/ui/source-badge';
import { withQuery } from '@/lib/views/paths';
import type { LineageView } from '@/lib/views/session/lineage';
import type { PlaceView } from '@/lib/views/session/types';
import { Chain } from './chain';
import { PlaceCard } from './place-card';
import { MatchBadge, PlaceName } from './roles';
import { useSession } from './session-context';
import { SidePanel } from './side-panel';

const ROW = 'relative flex items-center gap-2 rounded-lg border bg-surface px-3 py-1.5 hover:bg-hover';
const WHOLE_ROW = 'min-w-0 flex-1 text-left after:absolute after:inset-0';

export function Quote({ place }: { place: PlaceView }): ReactNode {
  return (
    <div className="flex flex-col gap-1">
      <blockquote className="line-clamp-4 font-medium font-mono text-base">
        <RecordedText text={place.quote} />
      </blockquote>
      <div className="flex items-center gap-2 text-faint text-xs">
        <PlaceName place={place} />
        <span className="shrink-0">Turn {place.turn}</span>
      </div>
      <WhereElse selection={place} />
    </div>
  );
}

function Sources({ view, conversationPath }: LineagePanelProps): ReactNode {
  const { selection, select, change } = useSession();
  return (
    <ol className="flex flex-col gap-1.5">
      {view.sources.map((source, rank) => {
        const { step, path, start, end } = source;
        return (
          <li key={`${step} ${path} ${start}`} aria-current={rank === view.followed}>
            {rank === view.followed ? (
              <>
                <PlaceCard place={source} className="shadow-xs">
                  <MatchBadge match={source.match} />
                </PlaceCard>
                <div className="mt-1 flex flex-wrap">
                  <Link
                    href={withQuery(conversationPath, { ...selection, source: rank || null, at: step })}
                    scroll={false}
                    prefetch={false}
                    className={buttonClass({ variant: 'ghost', size: 'sm' })}
                  >
                    <LocateFixed className="size-3.5" />
                    Show in turn {source.turn}
                  </Link>
                  <Button variant="ghost" size="sm" onClick={() => select({ step, path, start, end })}>
                    <Route className="size-3.5" />
                    Its uses in this session
                  </Button>
                </div>
              </>
            ) : (
              <div className={ROW}>
                <button type="button" className={WHOLE_ROW} onClick={() => change({ source: String(rank) })}>
                  <PlaceName place={source} />
                </button>
                <span className="text-faint text-xs">Turn {source.turn}</span>
                <MatchBadge match={source.match} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Parts({ parts }: Pick<LineageView, 'parts'>): ReactNode {
  const { select } = useSession();
  return (
    <ul className="flex flex-col gap-1.5">
      {parts.map(({ fragment: { step, path, start, end, quote }, source }) => (
        <li key={start} className={ROW}>
          <button type="button" className={WHOLE_ROW} onClick={() => select({ step, path, start, end })}>
            <RecordedText mono text={quote} className="line-clamp-2 font-medium" />
            <PlaceName place={source} />
          </button>
          <MatchBadge match={source.match} />
        </li>
      ))}
    </ul>
  );
}

interface LineagePanelProps {
  view: LineageView;
  conversationPath: string;
}

export function LineagePanel({ view, conversationPath }: LineagePanelProps): ReactNode {
  const { select, pending } = useSession();
  const { sources, totalSources, parts } = view;
  const followed = sources[view.followed];
  const count =
    totalSources > sources.length
      ? `${sources.length} of ${plural(totalSources, 'source')}`
      : plural(totalSources, 'source');
  return (
    <SidePanel title="Where it came from" pending={pending} onClose={() => select(undefined)}>
      <Quote place={view.selected} />
      {followed && (
        <Section
          title="Sources"
          aside={<span className="text-faint">{totalSources > 1 ? `${count}, likeliest first` : count}</span>}
        >
          <Sources view={view} conversationPath={conversationPath} />
        </Section>
      )}
      {!followed && parts.length === 0 && (
        <div className="flex flex-col items-start gap-2 rounded-lg border border-line-strong border-dashed p-3">
          <SourceBadge />
          <p className="text-muted">
            No source in the recorded evidence matches this. The model made it up, computed it, or put it in its own
            words.
          </p>
        </div>
      )}
      {parts.length > 0 && (
        <Section
          title={followed ? 'Fragments inside the selection' : 'No one source holds all of it. These parts have one'}
        >
          <Parts parts={parts} />
        </Section>
      )}
      {followed && view.chain.length > 0 && (
        <Section title="Chain back to the origin">
          <Chain view={view} source={followed} />
        </Section>
      )}
      {followed && (
        <p className="mt-auto text-faint text-xs">Matching text shows that data flowed, not why the model chose it.</p>
      )}
    </SidePanel>
  );
}
