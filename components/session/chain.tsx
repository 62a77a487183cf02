'use client';

import type { ReactNode } from 'react';
import { Dot } from '@/components/ui/badge';
import { RecordedText } from '@/components/ui/recorded-text';
import type { LineageView } from '@/lib/views/session/lineage';
import type { PlaceView, SourceView } from '@/lib/views/session/types';
import { PlaceName, roleTone } from './roles';
import { useSession } from './session-context';

function Stop({ place, lead }: { place: PlaceView; lead?: string }): ReactNode {
  const { select } = useSession();
  const { step, path, start, end } = place;
  return (
    <li className="group relative pl-4 before:absolute before:top-0 before:bottom-0 before:left-[3.5px] before:border-line-strong before:border-l first:before:top-4 last:before:bottom-7">
      {lead && <p className="px-2 pt-1.5 text-2xs text-faint">{lead}</p>}
      <div className="relative">
        <span className="absolute top-2.5 -left-4 flex">
          <Dot tone={roleTone(place.role)} />
        </span>
        <button
          type="button"
          onClick={() => select({ step, path, start, end })}
          className="block w-full rounded-md px-2 py-1 text-left hover:bg-hover"
        >
          <span className="flex min-h-5 items-center justify-between gap-2">
            <PlaceName place={place} />
            <span className="shrink-0 text-faint text-xs">Turn {place.turn}</span>
          </span>
          <RecordedText mono text={place.quote} className="line-clamp-1" />
        </button>
      </div>
    </li>
  );
}

/** From the selection back to its origin. */
export function Chain({ view, source }: { view: LineageView; source: SourceView }): ReactNode {
  const stops = view.chain.flatMap(({ argument, source: origin }) => [
    { place: argument, lead: origin ? 'from a call made with' : 'from a call made with the unsourced' },
    ...(origin ? [{ place: origin, lead: 'taken from' }] : []),
  ]);
  return (
    <ol>
      <Stop place={view.selected} />
      <Stop place={source} lead="taken from" />
      {stops.map(({ place, lead }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two arguments can share a source, and the rows hold no state.
        <Stop key={index} place={place} lead={lead} />
      ))}
    </ol>
  );
}
