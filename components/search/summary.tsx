import type { ReactNode } from 'react';
import { Stat } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import type { Hit } from '@/lib/search/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { Results } from './use-search';

const MOST_NAMED = 2;

function Names({ names, lead }: { names: Masked[]; lead?: string }): ReactNode {
  const distinct = [...new Set(names)];
  return (
    <span className="line-clamp-2 min-w-0">
      {lead}
      <RecordedText text={distinct.slice(0, MOST_NAMED).join(', ') as Masked} />
      {distinct.length > MOST_NAMED && ' and more'}
    </span>
  );
}

function destinationsOf({ details }: Hit): Masked[] {
  return (details?.exits ?? []).flatMap(({ tool, domains }) =>
    domains.length > 0 ? domains : (tool ?? ('replies' as Masked)),
  );
}

/** A figure that older sessions could still raise ends in a plus. */
export function Summary({ results: { hits, cursors, totals } }: { results: Results }): ReactNode {
  const isOpen = { sent: cursors.sent !== null, seen: cursors.seen !== null };
  const isPartial = isOpen.sent || isOpen.seen;
  const count = (total: number | undefined, listed: number, mayGrow: boolean): string =>
    total === undefined ? `${formatCount(listed)}${mayGrow ? '+' : ''}` : formatCount(total);
  const sent = hits.filter(({ sentOut }) => sentOut);
  const destinations = sent.flatMap(destinationsOf);
  const users = new Set(hits.flatMap(({ userKey }) => userKey ?? []));
  const first = hits.reduce((time, hit) => Math.min(time, hit.details?.firstAt ?? hit.startedAt), Infinity);
  const last = hits.reduce((time, hit) => Math.max(time, hit.details?.lastAt ?? hit.endedAt), 0);
  return (
    <section aria-label="Summary" className="grid grid-cols-2 gap-3 xl:grid-cols-4">
      <Stat
        label="Sessions that sent it out"
        value={count(totals?.sentOut, sent.length, isOpen.sent)}
        detail={destinations.length > 0 && <Names lead="To " names={destinations} />}
      />
      <Stat
        label="Sessions that only saw it"
        value={count(totals && totals.sessions - totals.sentOut, hits.length - sent.length, isOpen.seen)}
      />
      <Stat
        label="Users"
        value={count(totals?.users, users.size, isPartial)}
        detail={users.size > 0 && <Names names={hits.flatMap(({ userId }) => userId ?? [])} />}
      />
      <dl className="grid grid-cols-[auto_1fr] content-center gap-x-4 gap-y-2 rounded-lg border px-4 py-3">
        <dt className="text-muted">{isPartial && !totals ? 'First so far' : 'First'}</dt>
        <dd className="font-medium">
          <Time value={isPartial && totals ? totals.firstAt : first} />
        </dd>
        <dt className="text-muted">Last</dt>
        <dd className="font-medium">
          <Time value={last} />
        </dd>
      </dl>
    </section>
  );
}
