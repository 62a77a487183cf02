'use client';

import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { capitalise } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { CAUSE_IDS, CAUSES, type CauseId } from '@/lib/incidents/names';
import type { CauseView } from '@/lib/incidents/view-replay';
import { useIncident } from './incident-context';

interface CauseChoiceProps {
  suggested: CauseView[];
  value?: CauseId;
  onChange: (cause: CauseId) => void;
  /** Off once they stand in the incident's own list. */
  showsFixes: boolean;
}

/** All five causes, the suggested ones first. */
export function CauseChoice({ suggested, value, onChange, showsFixes }: CauseChoiceProps): ReactNode {
  const { canTriage } = useIncident();
  return (
    <fieldset aria-label="Root cause" className="min-w-0 divide-y overflow-hidden rounded-md border bg-surface">
      {[...new Set([...suggested.map(({ id }) => id), ...CAUSE_IDS])].map((id) => {
        const cause = suggested.find((one) => one.id === id);
        return (
          <label key={id} className="flex cursor-pointer gap-2.5 px-2.5 py-1.5 hover:bg-hover has-checked:bg-accent/6">
            <input
              type="radio"
              name="cause"
              className="mt-0.75 size-3.5 shrink-0 accent-accent-solid"
              disabled={!canTriage}
              checked={id === value}
              onChange={() => onChange(id)}
            />
            <span className="flex min-w-0 flex-1 flex-col gap-0.5">
              <span className="flex items-center justify-between gap-2">
                <span className={cause ? 'font-medium' : 'text-muted'}>{CAUSES[id]}</span>
                {cause && (
                  <Badge tone={cause.confidence === 'likely' ? 'accent' : 'muted'}>
                    {capitalise(cause.confidence)}
                  </Badge>
                )}
              </span>
              {cause?.reasons.map((reason) => (
                <RecordedText key={reason} text={reason} className="text-muted" />
              ))}
              {showsFixes &&
                id === value &&
                cause?.fixes.map((fix) => (
                  <span key={fix} className="flex gap-1.5 text-muted text-xs leading-5">
                    <span className="font-medium text-ink">Fix</span>
                    <RecordedText text={fix} />
                  </span>
                ))}
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}
