'use client';

import clsx from 'clsx';
import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import { PlaceName, roleTone } from '@/components/session/roles';
import { plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import type { FrameView } from '@/lib/incidents/view-player';

const WRITTEN = ['reply', 'argument', 'reasoning', 'plan'];

function Rows({ frame: { rows, more, role } }: { frame: FrameView }): ReactNode {
  const tone = roleTone(role) === 'muted' ? 'bad' : roleTone(role);
  const isProse = ['reply', 'user', 'system', 'reasoning'].includes(role);
  return (
    <div className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-0.5 border-t px-3 py-2">
      {rows.map(({ label, text, mark }, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: masked labels can repeat, and the rows hold no state.
        <Fragment key={at}>
          {label && <RecordedText mono text={label} className="text-faint" />}
          <RecordedText
            text={text}
            mono={!isProse}
            marks={mark ? [{ ...mark, tone }] : []}
            className={label ? undefined : 'col-span-2'}
          />
        </Fragment>
      ))}
      {rows.length === 0 && <span className="col-span-2 text-faint text-xs">Empty, or not recorded</span>}
      {more > 0 && <span className="col-span-2 text-faint text-xs">and {more} more</span>}
    </div>
  );
}

function Glimpse({ frame: { rows, role } }: { frame: FrameView }): ReactNode {
  const byName = role === 'tool_description' || role === 'context';
  return rows.map(({ label, text }, at) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: as above.
    <RecordedText key={at} text={byName ? label : text} className="mr-2 whitespace-nowrap" />
  ));
}

interface PlayerFramesProps {
  frames: FrameView[];
  current: FrameView;
  onShow: (number: number) => void;
}

/** The context at one moment. What the value has passed through stays unfolded. */
export function PlayerFrames({ frames, current, onShow }: PlayerFramesProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the current frame is always the last.
  useEffect(() => {
    const { current: element } = list;
    const top = element?.querySelector<HTMLElement>('[aria-current]')?.offsetTop;
    element?.scrollTo({ top });
  }, [current.number]);
  const inView = frames.filter(
    ({ number, subAgent, role }) =>
      number === current.number ||
      (number < current.number &&
        subAgent === current.subAgent &&
        role !== 'guard' &&
        !current.replaced.includes(number)),
  );
  const unlisted = current.number - frames.indexOf(current) - 1;
  return (
    <ol
      ref={list}
      aria-label="Context"
      className="relative flex min-h-0 flex-1 flex-col gap-1 overflow-y-auto px-4 py-3 *:shrink-0"
    >
      {unlisted > 0 && (
        <li className="text-faint text-xs">{plural(unlisted, 'earlier step')} can be read in the session.</li>
      )}
      {inView.map((frame) => {
        const isCurrent = frame === current;
        const isOpen = isCurrent || frame.rows.some(({ mark }) => mark);
        const event =
          frame.role === 'guard'
            ? 'Not shown to the model'
            : WRITTEN.includes(frame.role)
              ? 'The model writes'
              : 'Enters the context';
        return (
          <li
            key={frame.number}
            aria-current={isCurrent ? 'step' : undefined}
            className={clsx(
              'overflow-hidden rounded-md border bg-surface',
              isCurrent && 'animate-appear border-accent/60 shadow-xs',
            )}
          >
            <button
              type="button"
              onClick={() => onShow(frame.number)}
              className="flex min-h-7 w-full items-center gap-2 px-3 py-0.5 text-left text-xs -outline-offset-2 hover:bg-hover"
            >
              <span className="min-w-3 shrink-0 text-faint tabular-nums">{frame.number}</span>
              <span className="max-w-[70%] shrink-0">
                <PlaceName place={frame} />
              </span>
              <span className="min-w-0 flex-1 truncate text-faint">
                {frame.subAgent && <RecordedText text={frame.subAgent} className="mr-2 whitespace-nowrap text-muted" />}
                {!isOpen && <Glimpse frame={frame} />}
              </span>
              {isCurrent && <span className="shrink-0 text-accent">{event}</span>}
            </button>
            {isOpen && <Rows frame={frame} />}
          </li>
        );
      })}
    </ol>
  );
}
