import type { ReactNode } from 'react';
import { formatCount, formatDuration, plural } from '@/components/ui/format';
import { Properties, Section } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { SOURCE_KINDS } from '@/components/ui/source-badge';
import { Time } from '@/components/ui/time';
import { type Tone, toneStyle } from '@/components/ui/tone';
import type { SummaryView } from '@/lib/views/session/summary';
import { FindingList } from './finding-list';
import { SidePanel } from './side-panel';

function Summary({ summary }: { summary: SummaryView }): ReactNode {
  const { counts, findings, gaps } = summary;
  return (
    <>
      <Section title={counts.findings > 0 ? plural(counts.findings, 'finding') : 'Findings'}>
        <FindingList findings={findings} />
        {counts.findings > findings.length && (
          <p className="text-faint text-xs">The {findings.length} gravest are listed.</p>
        )}
        {counts.findings === 0 && (
          <p className="text-muted">
            {gaps.length > 0 ? 'Not enough evidence to call this session clean.' : 'No rule fired on this session.'}
          </p>
        )}
      </Section>
      <Section title="Details">
        <Properties
          entries={{
            Agent: <RecordedText text={summary.agent} />,
            Environment: summary.environment && <RecordedText text={summary.environment} />,
            User: summary.user && <RecordedText text={summary.user} />,
            Model:
              summary.models.length > 0 &&
              summary.models.map((model) => <RecordedText key={model} text={model} className="block" />),
            Started: <Time value={summary.start} format="full" />,
            Duration: formatDuration(summary.end - summary.start),
            Turns: formatCount(counts.turns),
            'Tool calls':
              formatCount(counts.toolCalls) +
              (counts.failedCalls > 0 ? ` (${formatCount(counts.failedCalls)} failed)` : ''),
            Evidence: `${plural(counts.spans, 'span')} in ${plural(counts.traces, 'trace')}`,
          }}
        />
      </Section>
      <Section title="Follow the text">
        <p className="text-muted">
          Click an underlined fragment, or select any text of a reply or an argument, to see where it came from. Click a
          result’s field to see where it went.
        </p>
        <ul className="flex flex-wrap gap-x-3 gap-y-2 text-xs">
          {Object.entries(SOURCE_KINDS).map(([kind, { label }]) => (
            <li
              key={kind}
              className="fragment cursor-default"
              data-unsourced={kind === 'none' ? '' : undefined}
              style={toneStyle(`source-${kind}` as Tone)}
            >
              {label}
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

export function SummaryPanel({ summary }: { summary: SummaryView }): ReactNode {
  return (
    <SidePanel title="Summary">
      <Summary summary={summary} />
    </SidePanel>
  );
}

/** Takes the panel's place on a narrow screen. */
export function FoldedSummary({ summary }: { summary: SummaryView }): ReactNode {
  return (
    <details className="rounded-lg border lg:hidden">
      <summary className="px-3 py-2 font-medium">
        Summary <span className="ml-1 font-normal text-muted">{plural(summary.counts.findings, 'finding')}</span>
      </summary>
      <div className="flex flex-col gap-5 border-t p-3">
        <Summary summary={summary} />
      </div>
    </details>
  );
}
