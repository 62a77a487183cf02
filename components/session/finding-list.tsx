'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/badge';
import { toneStyle } from '@/components/ui/tone';
import type { FindingView } from '@/lib/views/session/types';
import { useSession } from './session-context';

/** `inPlace` is for the conversation, where a finding stands under its evidence. */
export function FindingList({ findings, inPlace }: { findings: FindingView[]; inPlace?: boolean }): ReactNode {
  const { select } = useSession();
  if (findings.length === 0) return null;
  return (
    <ul className="flex flex-col gap-1.5">
      {findings.map(({ title, severity, sentence, selection }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two findings can read the same, and the rows hold no state.
        <li key={index}>
          <button
            type="button"
            disabled={!selection}
            onClick={() => select(selection)}
            style={toneStyle(severity)}
            className={clsx(
              'flex w-full items-start gap-2.5 rounded-lg border px-2.5 py-2 text-left text-sm',
              inPlace ? 'border-(--tone)/25 bg-(--tone)/5 hover:bg-(--tone)/10' : 'enabled:hover:bg-hover',
            )}
          >
            <SeverityBadge severity={severity} />
            <span className="min-w-0 break-words">
              {!inPlace && <span className="block font-medium">{title}</span>}
              <span className={inPlace ? undefined : 'text-muted'}>{sentence}</span>
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
