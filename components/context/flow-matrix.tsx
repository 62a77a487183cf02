import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatCount, plural } from '@/components/ui/format';
import { toneStyle } from '@/components/ui/tone';
import { Name } from '@/components/ui/visible-text';
import type { ContextFilter } from '@/lib/context/filter';
import { contextPath } from '@/lib/context/paths';
import type { FieldSummary } from '@/lib/context/summarise-fields';
import { REPLY, sinkLabel } from '@/lib/context/types';
import { Inferred, LevelBadge, levelTone } from './level';

interface FlowMatrixProps {
  project: string;
  filter: ContextFilter;
  fields: FieldSummary[];
}

const FIRST = 'sticky left-0 w-56 min-w-56 max-w-72 bg-surface py-2 pr-3 pl-4 sm:pl-6';

function Cell({
  project,
  filter,
  field,
  sink,
}: Omit<FlowMatrixProps, 'fields'> & { field: FieldSummary; sink: string }): ReactNode {
  const count = field.reached[sink];
  if (!count) return null;
  return (
    <Link
      prefetch={false}
      href={contextPath(project, 'calls', { ...filter, agent: field.agent, field: field.name, reached: sink })}
      aria-label={`${field.name} reached ${sinkLabel(sink)} in ${plural(count, 'call')}`}
      style={toneStyle(levelTone(field.level))}
      className="tinted flex h-9 items-center justify-center rounded font-medium tabular-nums hover:underline"
    >
      {formatCount(count)}
    </Link>
  );
}

/** Fields against the replies and tools that they reached. A cell counts model calls, and has its field's colour. */
export function FlowMatrix({ fields, ...link }: FlowMatrixProps): ReactNode {
  const tools = new Set(fields.flatMap(({ reached }) => Object.keys(reached)));
  const sinks = [...new Set([REPLY, ...[...tools].sort()])];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a matrix without flows has no link by which a keyboard could scroll it.
    <section tabIndex={0} aria-label="Matrix" className="relative min-h-0 flex-1 overflow-auto -outline-offset-2">
      <table aria-label="Flows" className="w-full text-left">
        <thead className="sticky top-0 z-10 bg-surface text-muted text-xs shadow-[0_1px_var(--color-line)]">
          <tr className="*:h-9 *:font-medium">
            <th className={FIRST}>Field</th>
            <th className="w-28 px-3">Level</th>
            {sinks.map((sink) => (
              <th
                key={sink}
                title={sinkLabel(sink)}
                className="w-32 min-w-28 max-w-44 truncate border-l px-2 text-center"
              >
                <Name mono={sink !== REPLY}>{sinkLabel(sink)}</Name>
              </th>
            ))}
            <td className="border-l" />
          </tr>
        </thead>
        <tbody>
          {fields.map((field) => (
            <tr key={`${field.agent}\n${field.name}`} className="border-b">
              <th scope="row" className={`${FIRST} font-normal`}>
                <div className="truncate font-medium">
                  <Name>{field.name}</Name>
                  {field.inferred && <Inferred />}
                </div>
                <div className="truncate text-faint text-xs">
                  <Name mono={false}>{field.agent}</Name>
                </div>
              </th>
              <td className="whitespace-nowrap px-3">
                <LevelBadge level={field.level} />
              </td>
              {sinks.map((sink) => (
                <td key={sink} className="border-l p-1.5">
                  <Cell {...link} field={field} sink={sink} />
                </td>
              ))}
              <td className="border-l" />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
