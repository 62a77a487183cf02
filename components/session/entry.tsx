'use client';

import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { formatDuration, plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import type { StepView } from '@/lib/views/session/types';
import { Body, FollowButton } from './entry-body';
import { FindingList } from './finding-list';
import { GuardBadges, GuardNote } from './guard-notes';
import { ROLES, RoleIcon } from './roles';

function titleOf({ kind, role }: StepView, count: number): string {
  if (kind === 'tool_description') return `${plural(count, 'tool')} offered`;
  if (kind === 'document') return plural(count, 'document');
  const titles: Partial<Record<StepView['kind'], string>> = {
    user: 'User',
    reply: 'Agent',
    context: 'Context',
    tool_call: 'Called',
  };
  return titles[kind] ?? ROLES[role].label;
}

/** One entry of the conversation: a message, a call with its result, or a run of descriptions or documents. */
export function Entry({ steps: all }: { steps: StepView[] }): ReactNode {
  const [head] = all;
  if (!head) return null;
  const steps = all.filter((step) => !step.decision);
  const [, result] = steps;
  // A plan's table shows its matches.
  const guards = head.plan ? [] : all.filter((step) => step.decision);
  const decisions = guards.flatMap((step) => step.decision ?? []);
  const isStopped = decisions.some(
    ({ stage, outcome, enforced }) => stage === 'call' && outcome === 'blocked' && enforced,
  );
  const took = head.kind === 'tool_call' && result ? result.time - head.time : 0;
  return (
    <li className="group relative flex gap-3 pb-5 before:absolute before:top-7 before:bottom-1 before:left-3 before:border-l last:before:hidden">
      <RoleIcon of={head.role} />
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <div className="flex min-h-6 select-none flex-wrap items-center gap-x-2">
          <span className={head.kind === 'tool_call' ? 'text-muted' : 'font-semibold'}>
            {titleOf(head, steps.length)}
          </span>
          {head.tool && head.kind !== 'tool_description' && (
            <RecordedText text={head.tool} className="font-mono font-semibold" />
          )}
          {result?.role === 'tool_error' && !isStopped && <Badge tone="bad">Failed</Badge>}
          <GuardBadges decisions={decisions} />
          {head.plan?.cached && <Badge>Cached</Badge>}
          {head.subAgent && (
            <Badge>
              Sub-agent <RecordedText text={head.subAgent} className="max-w-40 truncate" />
            </Badge>
          )}
          {head.kind === 'user' && !head.subAgent && <span className="text-faint text-xs">Turn {head.turn}</span>}
          {took >= 1 && <span className="text-faint text-xs">{formatDuration(took)}</span>}
          <span className="ml-auto flex items-center gap-1 text-faint text-xs">
            {!head.tool && <FollowButton step={head} />}
            <Time value={head.time} format="clock" />
          </span>
        </div>
        {!head.decision && <Body head={head} steps={steps} />}
        {guards.map((step) => (
          <GuardNote key={step.step} step={step} />
        ))}
        <FindingList inPlace findings={all.flatMap((step) => step.findings)} />
      </div>
    </li>
  );
}
