'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { SeverityBadge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { formatCount, plural } from '@/components/ui/format';
import { Switch } from '@/components/ui/switch';
import type { RuleGroup } from '@/lib/rules/define-rule';
import type { RuleView } from '@/lib/tuning/list-rules';
import { useDraft, useRuleEntry } from './draft';

const GROUPS: Record<RuleGroup, string> = {
  leaks: 'Leaks',
  hijacks: 'Hijacks',
  tools: 'Tools and policy',
  monitors: 'Monitors',
};

type Props = { rule: RuleView };

export function RuleSwitch({ rule, ...props }: Props & { 'aria-label'?: string }): ReactNode {
  const [{ enabled = true }, set] = useRuleEntry(rule.id);
  // Never an explicit `true`, which would also overrule the audiences for which the rule is off.
  return (
    <Switch
      {...props}
      disabled={!useDraft().canTune}
      checked={enabled}
      onCheckedChange={(on) => set({ enabled: on ? undefined : false })}
    />
  );
}

export function FalsePositives({ rule: { falsePositives: record } }: Props): ReactNode {
  if (record?.rate == null) return <span className="text-faint">None judged</span>;
  return (
    <span
      title={`${formatCount(record.falsePositives)} of ${plural(record.judged, 'judged alert')}`}
      className="tabular-nums"
    >
      {Math.round(record.rate * 100)}% <span className="text-faint">of {formatCount(record.judged)}</span>
    </span>
  );
}

function Title({ rule }: Props): ReactNode {
  const [{ enabled }] = useRuleEntry(rule.id);
  return (
    <RowLink
      href={`${useProject().base}/rules/${rule.id}`}
      className={enabled === false ? 'text-faint' : 'font-medium'}
    >
      {rule.title}
    </RowLink>
  );
}

function RuleSeverity({ rule }: Props): ReactNode {
  return <SeverityBadge severity={useRuleEntry(rule.id)[0].severity ?? rule.severity} />;
}

function Tuned({ rule }: Props): ReactNode {
  const [{ settings = {}, overrides, exceptions, channels = [] }] = useRuleEntry(rule.id);
  const parts = { setting: Object.keys(settings), override: overrides, exception: exceptions, channel: channels };
  return Object.entries(parts)
    .flatMap(([noun, { length }]) => (length > 0 ? plural(length, noun) : []))
    .join(', ');
}

const column = columnsFor<RuleView>();
const columns = [
  column.display({
    id: 'enabled',
    header: 'On',
    meta: { className: 'w-15' },
    cell: ({ row: { original: rule } }) => (
      <span className="relative z-1 flex">
        <RuleSwitch rule={rule} aria-label={rule.title} />
      </span>
    ),
  }),
  column.accessor('title', { header: 'Rule', cell: ({ row }) => <Title rule={row.original} /> }),
  column.display({
    id: 'tuned',
    header: 'Tuned',
    meta: { className: 'w-60 text-muted max-xl:hidden' },
    cell: ({ row }) => <Tuned rule={row.original} />,
  }),
  column.accessor('severity', {
    header: 'Severity',
    meta: { className: 'w-28' },
    cell: ({ row }) => <RuleSeverity rule={row.original} />,
  }),
  column.display({
    id: 'alerts',
    header: 'Alerts',
    meta: { className: 'w-20 text-right tabular-nums max-md:hidden' },
    cell: ({ row }) => formatCount(row.original.falsePositives?.alerts ?? 0),
  }),
  column.display({
    id: 'falsePositives',
    header: 'False positives',
    meta: { className: 'w-36 text-right max-md:hidden' },
    cell: ({ row }) => <FalsePositives rule={row.original} />,
  }),
];

export function RuleTables(): ReactNode {
  const { rules } = useDraft();
  return Object.entries(GROUPS).map(([group, title]) => (
    <Card flush key={group} title={title}>
      <DataTable
        inCard
        label={title}
        columns={columns}
        rows={rules.filter((rule) => rule.group === group)}
        rowId={({ id }) => id}
        empty={null}
      />
    </Card>
  ));
}
