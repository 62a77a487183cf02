'use client';

import { ChevronLeft, ChevronRight, Crosshair, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Time } from '@/components/ui/time';
import { Tooltip } from '@/components/ui/tooltip';
import { useShortcut } from '@/components/ui/use-shortcut';
import type { PlayerView } from '@/lib/incidents/view-player';
import { PlayerFrames } from './player-frames';
import { PlayerRoute, toneOf } from './player-route';
import { Scrubber } from './scrubber';

const FRAME_MS = 900;
/** Long enough to read where the value has got to. */
const STATION_MS = 1800;

interface PlayerProps {
  view: PlayerView;
  number: number;
  onMove: (number: number) => void;
}

export function Player({ view: { frames, total, moment, route }, number, onMove }: PlayerProps): ReactNode {
  const at = Math.max(
    0,
    frames.findLastIndex((frame) => frame.number <= number),
  );
  const last = frames.length - 1;
  const [playing, setPlaying] = useState(false);
  const moveTo = (index: number): void => onMove(frames[index]?.number ?? number);

  function show(wanted: number): void {
    setPlaying(false);
    onMove(wanted);
  }
  const stepBy = (count: number): void => show(frames[at + count]?.number ?? number);
  function toggle(): void {
    if (!playing && (at === last || number === moment)) moveTo(0);
    setPlaying(!playing);
  }

  const advance = useEffectEvent(() => (at < last ? moveTo(at + 1) : setPlaying(false)));
  const isStation = route.some((station) => station.number === number);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each frame starts its own wait.
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(advance, isStation ? STATION_MS : FRAME_MS);
    return () => clearTimeout(timer);
  }, [playing, at, isStation]);
  useShortcut('p', toggle);
  useShortcut('ArrowLeft', () => stepBy(-1));
  useShortcut('ArrowRight', () => stepBy(1));
  useShortcut('l', () => show(moment));

  const frame = frames[at];
  if (!frame) return null;
  const position = `Step ${frame.number} of ${total}`;
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-0.5 border-b bg-surface px-2.5">
        <IconButton label={playing ? 'Pause' : 'Play'} shortcut="P" onClick={toggle}>
          {playing ? <Pause /> : <Play />}
        </IconButton>
        <IconButton label="Step back" shortcut="←" onClick={() => stepBy(-1)}>
          <ChevronLeft />
        </IconButton>
        <IconButton label="Step forward" shortcut="→" onClick={() => stepBy(1)}>
          <ChevronRight />
        </IconButton>
        <Scrubber
          at={at}
          last={last}
          valueText={position}
          marks={route.map((station) => ({
            at: frames.findIndex((one) => one.number === station.number),
            tone: toneOf(station),
          }))}
          onChange={(index) => stepBy(index - at)}
        />
        <Tooltip label="The step in which it showed" shortcut="L">
          <Button size="sm" onClick={() => show(moment)}>
            <Crosshair className="size-3.5" />
            {route.some(({ title }) => title === 'Sink') ? 'Jump to the leak' : 'Jump to the moment'}
          </Button>
        </Tooltip>
      </div>
      {route.length > 0 && <PlayerRoute route={route} number={frame.number} onShow={show} />}
      <div className="flex shrink-0 items-baseline gap-2 border-b px-4 py-2 text-xs">
        <h3 className="flex-1 font-medium text-muted">What the model could see</h3>
        <span className="text-faint tabular-nums">
          <span role="status">{position}</span>
          <span className="ml-2">
            <Time value={frame.time} format="clock" />
          </span>
        </span>
      </div>
      <PlayerFrames frames={frames} current={frame} onShow={show} />
    </>
  );
}
