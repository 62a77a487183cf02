'use client';

import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge, SeverityIcon } from '@/components/ui/badge';
import { formatCount } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import { type Example, FATES, type Fate, type RuleOutcome } from '@/lib/tuning/backtest/outcome';
import { sessionPath } from '@/lib/views/paths';
import { useDraft } from './draft';

const FATE_LABELS: Record<Fate, string> = {
  added: 'New',
  stopped: 'Would stop',
  regraded: 'At another severity',
  kept: 'Fires as before',
};

export const differences = ({ added, stopped, regraded }: RuleOutcome): number => added + stopped + regraded;

function ExampleRow({ example }: { example: Example }): ReactNode {
  const { project } = useProject();
  const { sessionKey, selection, severity, title, agent, time } = example;
  return (
    <li className="flex items-baseline gap-2">
      <SeverityIcon severity={severity} />
      {/* In a tab of its own, so that the backtest stays as it is. */}
      <a
        href={sessionKey && sessionPath(project, sessionKey, selection)}
        target="_blank"
        rel="noreferrer"
        className="min-w-0 flex-1 break-words [[href]]:hover:underline"
      >
        {title}
      </a>
      <span className="max-w-32 truncate text-muted text-xs max-sm:hidden">{agent}</span>
      <span className="text-faint text-xs">
        <Time value={time} />
      </span>
    </li>
  );
}

export function OutcomeList({ outcomes, asked }: { outcomes: RuleOutcome[]; asked?: string }): ReactNode {
  const { rules } = useDraft();
  const sorted = outcomes.toSorted((a, b) => differences(b) - differences(a) || b.fires - a.fires);
  return sorted.map((outcome) => {
    const { rule, fires, added, stopped, examples } = outcome;
    return (
      <details key={rule} open={differences(outcome) > 0 || rule === asked} className="group rounded-lg border">
        <summary className="flex cursor-pointer list-none items-center gap-2 px-3 py-2.5">
          <ChevronRight className="text-faint transition-transform group-open:rotate-90" />
          <span className="min-w-0 flex-1 truncate font-medium">{rules.find(({ id }) => id === rule)?.title}</span>
          {added > 0 && <Badge tone="warn">{formatCount(added)} new</Badge>}
          {stopped > 0 && <Badge tone="good">{formatCount(stopped)} would stop</Badge>}
          <Badge>{formatCount(fires)} would fire</Badge>
        </summary>
        <div className="flex flex-col gap-4 border-t p-3">
          {FATES.filter((fate) => outcome[fate] > 0).map((fate) => (
            <Section
              key={fate}
              title={FATE_LABELS[fate]}
              aside={<span className="text-faint">{`${examples[fate].length} of ${formatCount(outcome[fate])}`}</span>}
            >
              <ul className="flex flex-col gap-1.5">
                {examples[fate].map((example, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows at its end.
                  <ExampleRow key={index} example={example} />
                ))}
              </ul>
            </Section>
          ))}
        </div>
      </details>
    );
  });
}
