import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatCount, plural } from '@/components/ui/format';
import { Name } from '@/components/ui/visible-text';
import type { ContextFilter } from '@/lib/context/filter';
import { contextPath } from '@/lib/context/paths';
import type { FieldSummary } from '@/lib/context/summarise-fields';
import { sinkLabel } from '@/lib/context/types';
import { Inferred, LevelBadge } from './level';

interface FieldAnswerProps {
  project: string;
  filter: ContextFilter;
  /** One field, as each agent has it. */
  summaries: FieldSummary[];
}

const LINK = 'text-accent underline decoration-accent/30 underline-offset-2 hover:decoration-accent';

/** Who saw the filter's field, and where it went. */
export function FieldAnswer({ project, filter, summaries }: FieldAnswerProps): ReactNode {
  return (
    <section aria-label="Who saw it" className="max-h-44 shrink-0 overflow-y-auto border-b bg-inset px-4 py-3 sm:px-6">
      {summaries.map(({ agent, name, level, inferred, inPrompt, withheld, reached }) => (
        <p key={agent} className="break-words leading-6">
          <Link href={contextPath(project, 'calls', { ...filter, agent })} className="font-medium hover:underline">
            <Name mono={false}>{agent}</Name>
          </Link>{' '}
          {inPrompt > 0 ? 'saw' : 'withheld'} <Name>{name}</Name> {level && <LevelBadge level={level} />}
          {inferred && <Inferred />} in {plural(inPrompt || withheld, 'model call')}
          {inPrompt > 0 && withheld > 0 && `, and withheld it in ${formatCount(withheld)}`}.{' '}
          {Object.entries(reached).map(([sink, count], index, all) => (
            <span key={sink}>
              {index === 0 && 'It reached '}
              <Link href={contextPath(project, 'calls', { ...filter, agent, reached: sink })} className={LINK}>
                <Name mono={false}>{`${sinkLabel(sink)} (${formatCount(count)})`}</Name>
              </Link>
              {index < all.length - 1 ? ', ' : '.'}
            </span>
          ))}
          {inPrompt > 0 && Object.keys(reached).length === 0 && (
            <span className="text-muted">It was not seen in a reply or an argument.</span>
          )}
        </p>
      ))}
    </section>
  );
}
