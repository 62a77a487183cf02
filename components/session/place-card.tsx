import clsx from 'clsx';
import type { ReactNode } from 'react';
import { plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { type Tone, toneStyle } from '@/components/ui/tone';
import type { PlaceView } from '@/lib/views/session/types';
import { PlaceName, roleTone } from './roles';

const isProse = ({ role }: PlaceView): boolean => ['reply', 'user', 'system', 'reasoning'].includes(role);

/** The range, highlighted in its text or among the fields next to it. */
export function PlaceText({ place, tone }: { place: PlaceView; tone?: Tone }): ReactNode {
  const { fields, total } = place.around;
  const shade = tone ?? (roleTone(place.role) === 'muted' ? 'accent' : roleTone(place.role));
  const marks = [{ start: place.start, end: place.end, tone: shade }];
  const [only] = fields;
  if (only && fields.length === 1) {
    return <RecordedText text={only.excerpt} marks={marks} mono={!isProse(place)} className="block px-3 py-2" />;
  }
  return (
    <div style={toneStyle(shade)} className="grid grid-cols-[fit-content(50%)_minmax(0,1fr)] gap-x-4 py-1.5">
      {fields.map(({ path, label, excerpt }) => (
        <div
          key={path}
          className={clsx(
            'col-span-2 grid grid-cols-subgrid px-3 py-0.5',
            path === place.path ? 'bg-(--tone)/7' : 'text-faint',
          )}
        >
          <RecordedText mono text={label} className={path === place.path ? undefined : 'truncate'} />
          <RecordedText
            mono
            text={excerpt}
            marks={path === place.path ? marks : []}
            className={path === place.path ? undefined : 'truncate'}
          />
        </div>
      ))}
      {total > fields.length && (
        <p className="col-span-2 px-3 pt-1 text-faint text-xs">and {plural(total - fields.length, 'other field')}</p>
      )}
    </div>
  );
}

interface PlaceCardProps {
  place: PlaceView;
  tone?: Tone;
  /** At the right of the header. */
  children?: ReactNode;
  /** Wraps the name, to make it a link or a button. */
  wrapName?: (name: ReactNode) => ReactNode;
  className?: string;
}

export function PlaceCard({ place, tone, children, wrapName = (name) => name, className }: PlaceCardProps): ReactNode {
  return (
    <div className={clsx('relative flex min-w-0 flex-col overflow-hidden rounded-lg border bg-surface', className)}>
      <div className="flex min-h-9 items-center gap-1.5 border-b bg-inset px-3 py-1">
        <div className="min-w-0 flex-1">{wrapName(<PlaceName place={place} />)}</div>
        {children}
      </div>
      <PlaceText place={place} tone={tone} />
    </div>
  );
}
