'use client';

import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { capitalise, plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import type { PlannedCallView, PlanRow, PlanView } from '@/lib/views/session/plan';
import { useSession } from './session-context';

const CELL = 'px-3 py-1.5 text-left align-top leading-6';

function Call({ call: { step, tool, signature, state, deviates } }: { call: PlannedCallView }): ReactNode {
  const { change } = useSession();
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <button
        type="button"
        title="Go to the call"
        onClick={() => change({ at: step })}
        className="min-w-0 rounded text-left hover:underline"
      >
        <RecordedText mono text={tool} />
      </button>
      {signature && <RecordedText text={signature} className="text-faint text-xs" />}
      {deviates && <Badge tone="bad">Against the plan</Badge>}
      {(state !== 'done' || !deviates) && <Badge tone={state === 'done' ? 'good' : 'warn'}>{capitalise(state)}</Badge>}
    </div>
  );
}

function Execution({ row: { calls, moreCalls, alarm } }: { row: PlanRow }): ReactNode {
  return (
    <>
      {calls.map((call) => (
        <Call key={call.step} call={call} />
      ))}
      {moreCalls > 0 && <p className="text-faint text-xs">and {plural(moreCalls, 'more call')}</p>}
      {calls.length === 0 && !alarm && <span className="text-faint">Not run</span>}
      {alarm && <RecordedText text={alarm} className="block text-warn first-letter:uppercase" />}
    </>
  );
}

/** A plan's steps, each beside the calls that carried it out. */
export function PlanTable({ plan: { rows } }: { plan: PlanView }): ReactNode {
  const hasMatches = rows.some(({ confidence }) => confidence !== undefined);
  return (
    <div className="overflow-hidden rounded-lg border text-ink">
      <table aria-label="Plan and execution" className="w-full table-fixed">
        <thead className="bg-inset text-muted text-xs *:*:font-normal">
          <tr>
            <th className={`${CELL} w-1/3`}>Planned</th>
            <th className={CELL}>Executed</th>
            {hasMatches && <th className={`${CELL} w-18 text-right`}>Match</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place in the plan.
            <tr key={index} className="border-t">
              <td className={CELL}>
                {row.planned ? (
                  <span className="flex gap-2">
                    <span className="text-faint tabular-nums">{index + 1}</span>
                    <RecordedText text={row.planned} className="min-w-0" />
                  </span>
                ) : (
                  <span className="text-faint">Not in the plan</span>
                )}
              </td>
              <td className={CELL}>
                <Execution row={row} />
              </td>
              {hasMatches && (
                <td className={`${CELL} text-right text-muted tabular-nums`}>
                  {row.confidence !== undefined && `${Math.round(row.confidence * 100)}%`}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
