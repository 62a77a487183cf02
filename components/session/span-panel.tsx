'use client';

import { MousePointerClick } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { formatDuration, plural } from '@/components/ui/format';
import { Properties, Section } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { EmptyState, Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { useUrlState } from '@/components/ui/use-url-state';
import { type Excerpt, MOST_CHARACTERS } from '@/lib/views/excerpt';
import type { RawGroup, SpanView } from '@/lib/views/session/span';
import { grow, MoreButton } from './more-button';
import { SidePanel } from './side-panel';

type ReadValue = (position: number, offset: number, size: number) => Promise<Excerpt | undefined>;

const GROUP_TITLES = { attributes: 'Attributes', event: 'Event', log: 'Log record', resource: 'Resource' };
const MORE_CHARACTERS = 10_000;

function RawValue({ entry, read }: { entry: RawGroup['values'][number]; read: ReadValue }): ReactNode {
  const [value, setValue] = useState(entry.value);
  async function loadMore(side: 'before' | 'after'): Promise<void> {
    const [start, end] = grow(value.offset, value.offset + value.text.length, side, MORE_CHARACTERS, MOST_CHARACTERS);
    setValue((await read(entry.position, start, end - start)) ?? value);
  }
  return (
    <div className="flex flex-wrap justify-between gap-x-4 px-3 py-1.5 font-mono text-xs leading-5">
      <dt className="text-faint">
        <RecordedText text={entry.key} />
      </dt>
      <dd className="min-w-0">
        <RecordedText
          text={value}
          renderCut={(side, length) => (
            <MoreButton load={() => loadMore(side)}>
              {plural(length, side === 'before' ? 'earlier character' : 'more character')}
            </MoreButton>
          )}
        />
      </dd>
    </div>
  );
}

function Group({ group: { kind, name, time, values }, read }: { group: RawGroup; read: ReadValue }): ReactNode {
  return (
    <Section
      title={GROUP_TITLES[kind]}
      aside={
        time ? (
          <span className="text-faint">
            <Time value={time} format="clock" />
          </span>
        ) : undefined
      }
    >
      {name && <RecordedText mono text={name} className="font-semibold" />}
      <dl className="divide-y rounded-lg border bg-surface empty:hidden">
        {values.map((entry) => (
          <RawValue key={entry.position} entry={entry} read={read} />
        ))}
      </dl>
    </Section>
  );
}

export function SpanPanel({ span, readValue }: { span: SpanView | undefined; readValue: ReadValue }): ReactNode {
  const { values, set, pending } = useUrlState(['trace', 'span', 'value']);
  if (!span) {
    return (
      <SidePanel title="Span">
        <EmptyState icon={MousePointerClick} title="Choose a span">
          Its attributes, events and log records appear here as they were sent, with personal data masked.
        </EmptyState>
      </SidePanel>
    );
  }
  const { dropped, nextValue } = span;
  return (
    <SidePanel
      key={`${span.traceId} ${span.id} ${span.groups[0]?.values[0]?.position}`}
      title="Span"
      pending={pending || values.span !== span.id}
      onClose={() => set({ trace: null, span: null, value: null })}
    >
      <RecordedText text={span.name} className="font-semibold text-base" />
      <Properties
        entries={{
          Status: <Badge tone={span.failed ? 'bad' : 'muted'}>{span.status}</Badge>,
          Message: span.statusMessage.total > 0 && <RecordedText mono text={span.statusMessage} />,
          Started: <Time value={span.start} format="full" />,
          Duration: formatDuration(Math.max(0, span.end - span.start)),
          Kind: span.kind,
          'Span id': <code className="text-xs">{span.id}</code>,
          Scope: span.scope && <RecordedText mono text={span.scope} />,
        }}
      />
      {dropped.attributes + dropped.events > 0 && (
        <Notice tone="warn">
          The sender dropped {plural(dropped.attributes, 'attribute')} and {plural(dropped.events, 'event')} of this
          span.
        </Notice>
      )}
      {values.value && <Button onClick={() => set({ value: null })}>First values</Button>}
      {span.groups.map((group, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: events have no identity, and never change their order.
        <Group key={index} group={group} read={readValue} />
      ))}
      {nextValue !== null && <Button onClick={() => set({ value: String(nextValue) })}>Next values</Button>}
    </SidePanel>
  );
}
