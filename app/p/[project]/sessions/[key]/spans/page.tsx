import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SessionFrame } from '@/components/session/session-frame';
import { SpanPanel } from '@/components/session/span-panel';
import { Waterfall } from '@/components/session/waterfall';
import { Pager } from '@/components/ui/pager';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { selectionSchema } from '@/lib/views/session/selection';
import { spansQuerySchema, viewRawSpan, viewWaterfall } from '@/lib/views/session/spans';
import { viewSummary } from '@/lib/views/session/summary';
import { readValueAction } from '../actions';
import { loadSession } from '../load';
import { Reveal } from '../reveal';

export const metadata: Metadata = { title: 'Spans' };

export default async function SpansPage(props: PageProps<{ key: string }>): Promise<ReactNode> {
  const { project, key } = await props.params;
  const { access, opened } = await loadSession(project, key);
  const query = await queryOf(props);
  const { cursor, trace = '', span = '', value } = spansQuerySchema.catch({ value: 0 }).parse(query);
  const [{ items, nextCursor }, chosen] = await Promise.all([
    viewWaterfall(access, opened, cursor),
    viewRawSpan(access, opened, trace, span, { first: value }),
  ]);
  return (
    <SessionFrame
      project={project}
      sessionKey={key}
      tab="Spans"
      action={<Reveal project={project} sessionKey={key} />}
      summary={viewSummary(opened)}
      place={selectionSchema.safeParse(query).data}
      panel={<SpanPanel span={chosen} readValue={readValueAction.bind(null, { project, key, trace, span })} />}
    >
      <Waterfall key={cursor} traces={items} />
      {(cursor || nextCursor) && <Pager nextCursor={nextCursor} />}
    </SessionFrame>
  );
}
