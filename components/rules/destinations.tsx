'use client';

import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { ListedDestination } from '@/lib/monitors/list-destinations';
import { useDraft } from './draft';
import { OffsetPager, type Paged } from './offset-pager';

const ORIGINS = {
  learned: { tone: 'warn', label: 'Learned' },
  alerted: { tone: 'bad', label: 'Alerted' },
  given: { tone: 'muted', label: 'Named' },
} as const;

function Row({ destination }: { destination: ListedDestination }): ReactNode {
  const { agent, tool, environment, domain, origin, firstAt } = destination;
  const { config, canTune, replace } = useDraft();
  const { allowedDestinations } = config;
  const isAllowed = allowedDestinations.includes(domain);
  const { tone, label } = isAllowed ? ({ tone: 'good', label: 'Allowed' } as const) : ORIGINS[origin];
  const others = allowedDestinations.filter((other) => other !== domain);
  const action = isAllowed ? 'Remove' : 'Allow';
  return (
    <li className="flex items-center gap-3 px-4 py-2">
      <div className="min-w-0 flex-1">
        <p className="truncate">
          <Name>{domain}</Name>
        </p>
        <p className="break-words text-muted text-xs">
          <Name mono={false}>{[tool, agent, environment].filter(Boolean).join(' · ')}</Name> · since{' '}
          <Time value={firstAt} />
        </p>
      </div>
      {canTune && (isAllowed || origin !== 'given') && (
        <Button
          size="sm"
          aria-label={`${action} ${domain}`}
          onClick={() => replace({ ...config, allowedDestinations: isAllowed ? others : [...others, domain] })}
        >
          {action}
        </Button>
      )}
      <span className="w-16 text-right">
        <Badge tone={tone}>{label}</Badge>
      </span>
    </li>
  );
}

export function Destinations({ page }: { page: Paged<ListedDestination> }): ReactNode {
  return (
    <Card
      flush
      title="Destinations"
      description="Every domain that a tool has used, newest first. Review the learned ones: nobody named them, and they raise no alert."
    >
      <ul className="divide-y">
        {page.items.map((one) => (
          <Row key={JSON.stringify([one.agent, one.tool, one.environment, one.domain])} destination={one} />
        ))}
      </ul>
      {page.total === 0 && <p className="px-4 py-3 text-faint">No argument has named a domain yet.</p>}
      <OffsetPager param="destinations" label="Pages of destinations" page={page} />
    </Card>
  );
}
