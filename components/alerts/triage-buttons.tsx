'use client';

import { AlarmClock, BellOff, Check, Eye, RotateCcw, UserRound, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Tooltip } from '@/components/ui/tooltip';
import type { AlertStatus } from '@/lib/db/generated/enums';
import { ACTIONS, type Action, useTriage } from './triage-context';

const ICONS = {
  acknowledge: Eye,
  resolve: Check,
  reopen: RotateCcw,
  snooze: AlarmClock,
  assign: UserRound,
  false_positive: BellOff,
};

/** The actions that would change at least one alert of these statuses. */
export function TriageButtons({ statuses }: { statuses: AlertStatus[] }): ReactNode {
  const triage = useTriage();
  if (!triage) return null;
  const useful = (Object.keys(ACTIONS) as Action[]).filter((action) =>
    statuses.some((status) => status !== ACTIONS[action].leadsTo),
  );
  return useful.map((action) => {
    const { label, key } = ACTIONS[action];
    const Icon = ICONS[action];
    return (
      <Tooltip key={action} label={label} shortcut={key.toUpperCase()}>
        <Button
          className="max-sm:h-9 max-sm:grow max-sm:px-2"
          aria-keyshortcuts={key}
          onClick={() => triage.start(action)}
        >
          <Icon className="text-muted" />
          {label}
        </Button>
      </Tooltip>
    );
  });
}

/** Under the table, so that choosing a row does not move the rows. */
export function SelectionBar(): ReactNode {
  const triage = useTriage();
  if (!triage?.selected.length) return null;
  const { selected, select } = triage;
  return (
    <section
      aria-label="Selection"
      className="flex shrink-0 flex-wrap items-center gap-2 border-t bg-inset px-4 py-2 sm:px-6"
    >
      <div className="mr-2 flex items-center justify-between gap-1 font-medium tabular-nums max-sm:mr-0 max-sm:w-full">
        {selected.length} selected
        <IconButton
          label="Clear selection"
          onClick={() =>
            select(
              selected.map(({ id }) => id),
              false,
            )
          }
        >
          <X />
        </IconButton>
      </div>
      <TriageButtons statuses={selected.map(({ status }) => status)} />
    </section>
  );
}
