import clsx from 'clsx';
import type { ReactNode } from 'react';
import { PlaceName, roleTone } from '@/components/session/roles';
import { RecordedText } from '@/components/ui/recorded-text';
import { type Tone, toneStyle } from '@/components/ui/tone';
import type { StationView } from '@/lib/incidents/view-player';

interface PlayerRouteProps {
  route: StationView[];
  number: number;
  onShow: (number: number) => void;
}

export const toneOf = ({ title, role }: StationView): Tone => (title === 'Sink' ? 'bad' : roleTone(role));

/** The value's way from source to sink, filled as far as the player has come. */
export function PlayerRoute({ route, number, onShow }: PlayerRouteProps): ReactNode {
  const reached = route.findLastIndex((station) => station.number <= number);
  return (
    <ol
      aria-label="From source to sink"
      className="max-h-[40%] shrink-0 overflow-y-auto border-b bg-surface px-2.5 py-1.5"
    >
      {route.map((station, at) => (
        <li
          key={`${station.title} ${station.step} ${station.label}`}
          aria-current={at === reached ? 'step' : undefined}
          style={toneStyle(toneOf(station))}
          className="relative"
        >
          {at < route.length - 1 && (
            <span className="absolute top-5.5 -bottom-2 left-3.25 w-0.5 bg-line">
              <span
                className={clsx(
                  'block size-full origin-top bg-(--tone) transition-transform duration-700 motion-reduce:transition-none',
                  at >= reached && 'scale-y-0',
                )}
              />
            </span>
          )}
          <button
            type="button"
            onClick={() => onShow(station.number)}
            className="flex w-full gap-3 rounded-md px-2 py-1 text-left hover:bg-hover"
          >
            <span
              className={clsx(
                'relative mt-1 size-3 shrink-0 rounded-full border-2 transition duration-500',
                at <= reached ? 'border-(--tone) bg-(--tone)' : 'border-line-strong bg-surface',
                at === reached && 'ring-(--tone)/25 ring-4',
              )}
            />
            <span className="min-w-0 flex-1">
              <span className="flex min-h-5 items-start justify-between gap-2">
                <PlaceName place={station} />
                <span className="shrink-0 text-faint text-xs leading-5">
                  {station.title} · step {station.number}
                </span>
              </span>
              {at <= reached ? (
                <RecordedText mono text={station.quote} className="line-clamp-1" />
              ) : (
                <span className="block text-faint text-xs leading-5">Not there yet</span>
              )}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
