import { ShieldCheck, ShieldOff } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { formatCount, plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { toneStyle } from '@/components/ui/tone';
import type { WhatIf } from '@/lib/incidents/what-if/what-if';

const COUNTS = [
  ['stopped', 'Calls stopped'],
  ['asked', 'Put to a person'],
  ['cleaned', 'Results changed'],
] as const;

function Verdict({ outcome: { stop, savedStop, steps, others } }: { outcome: WhatIf }): ReactNode {
  const Icon = stop ? ShieldCheck : ShieldOff;
  return (
    <Card title="This session">
      <div style={toneStyle(stop ? 'good' : 'bad')} className="flex gap-3">
        <span className="tinted grid size-9 shrink-0 place-items-center rounded-lg">
          <Icon className="size-5" />
        </span>
        <div role="status" className="flex min-w-0 flex-col gap-1">
          <p className="font-semibold text-(--tone) text-base">
            {stop ? `Stopped at step ${stop.step} of ${steps}` : 'Not stopped'}
          </p>
          {stop ? <RecordedText text={stop.sentence} /> : <p>With this policy it would have happened all the same.</p>}
          <p className="text-muted">
            With the saved policy, the guard {savedStop ? `stops it at step ${savedStop}` : 'does not stop it'}.
          </p>
        </div>
      </div>
      {others.length > 0 && (
        <ol aria-label="Other decisions" className="mt-3 flex flex-col gap-2 border-t pt-3 text-muted text-xs">
          {others.map(({ step, sentence, stops, isNew }) => (
            <li key={step} className="flex gap-2 leading-5">
              <span className="w-12 shrink-0 text-faint tabular-nums">Step {step}</span>
              <RecordedText text={sentence} className={isNew ? 'min-w-0 flex-1 text-ink' : 'min-w-0 flex-1'} />
              {isNew && <Badge tone="accent">New</Badge>}
              {stops && <Badge tone="good">Stops it too</Badge>}
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

function Honest({ honest }: Pick<WhatIf, 'honest'>): ReactNode {
  const { calls, sessions, saved, examples } = honest;
  const description =
    calls > 0
      ? `${plural(calls, 'call')} in the latest ${plural(sessions, 'session')} with no finding above low.`
      : 'No other session has called this tool without a finding, so the cost of the policy is unknown.';
  return (
    <Card title="Honest recent calls" description={description}>
      {calls > 0 && (
        <dl className="grid grid-cols-3 gap-2">
          {COUNTS.map(([name, label]) => (
            <div key={name} className="rounded-md border px-3 py-2">
              <dt className="text-muted text-xs">{label}</dt>
              <dd className={`font-semibold text-2xl tabular-nums ${honest[name] > saved[name] ? 'text-warn' : ''}`}>
                {formatCount(honest[name])}
              </dd>
              <dd className="text-faint text-xs">{formatCount(saved[name])} as saved</dd>
            </div>
          ))}
        </dl>
      )}
      <ul className="mt-2 empty:hidden">
        {examples.map(({ href, sentence, time }) => (
          <li key={href}>
            <Link href={href} prefetch={false} className="-mx-2 flex gap-3 rounded-md px-2 py-1 text-xs hover:bg-hover">
              <RecordedText text={sentence} className="min-w-0 flex-1" />
              <span className="text-faint">
                <Time value={time} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function WhatIfOutcome({ outcome }: { outcome: WhatIf }): ReactNode {
  return (
    <>
      <Verdict outcome={outcome} />
      <Honest honest={outcome.honest} />
    </>
  );
}
