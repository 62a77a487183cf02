import type { ReactNode } from 'react';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { capitalise } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { FrozenView } from '@/lib/incidents/view-frozen';

const REVIEW_TONES = { unreviewed: 'muted', approved: 'good', rejected: 'bad' } as const;

export function FrozenFindings({ findings }: Pick<FrozenView, 'findings'>): ReactNode {
  if (findings.length === 0) return <p className="text-muted">No rule had fired.</p>;
  return (
    <ul className="flex flex-col gap-2">
      {[...new Map(findings.map((one) => [`${one.severity} ${one.sentence}`, one]))].map(([key, one]) => (
        <li key={key} className="flex items-start gap-2.5">
          <SeverityBadge severity={one.severity} />
          <RecordedText text={one.sentence} className="min-w-0 flex-1" />
          <span className="text-faint max-sm:hidden">
            <Name>{one.rule}</Name>
          </span>
        </li>
      ))}
    </ul>
  );
}

export function FrozenTools({ tools }: Pick<FrozenView, 'tools'>): ReactNode {
  if (tools.length === 0) return <p className="text-muted">No tool had a part in it.</p>;
  return (
    <ul className="flex flex-col gap-3">
      {tools.map(({ name, policy, versions }) => (
        <li key={name} className="break-inside-avoid divide-y overflow-hidden rounded-md border *:px-3 *:py-2">
          <div className="flex flex-col gap-0.5 bg-inset">
            <RecordedText mono text={name} className="font-semibold" />
            {policy ? (
              <RecordedText mono text={policy} className="text-muted" />
            ) : (
              <span className="text-muted text-xs">No policy</span>
            )}
          </div>
          {versions.map(({ hash, description, firstSeen, review }) => (
            <div key={hash} className="flex flex-col gap-1">
              <p className="flex items-center gap-2 text-faint text-xs">
                <span className="font-mono">{hash.slice(0, 8)}</span>
                <Badge tone={REVIEW_TONES[review]}>{capitalise(review)}</Badge>
                {firstSeen && (
                  <span>
                    first seen <Time value={firstSeen} />
                  </span>
                )}
              </p>
              <RecordedText text={description} />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}
