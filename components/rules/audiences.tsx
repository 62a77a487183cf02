'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { columnsFor, DataTable } from '@/components/ui/data-table';
import { capitalise } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { AUDIENCES, type Audience, agentConfigOf } from '@/lib/rules/config';
import type { RuleView } from '@/lib/tuning/list-rules';
import { Editable, useDraft } from './draft';
import { Preset } from './rule-page';

const HINTS: Record<Audience, string> = {
  public: 'Customers, or anyone outside',
  staff: 'Employees, who may see internal data',
  developer: 'Engineers, who read stack traces for a living',
};
export const AUDIENCE_OPTIONS = AUDIENCES.map((value) => ({ value, label: capitalise(value), hint: HINTS[value] }));

function RuleLink({ rule }: { rule: RuleView }): ReactNode {
  return (
    <Link href={`${useProject().base}/rules/${rule.id}`} className="hover:underline">
      {rule.title}
    </Link>
  );
}

const column = columnsFor<RuleView>();
const columns = [
  column.accessor('title', { header: 'Rule', cell: ({ row }) => <RuleLink rule={row.original} /> }),
  ...AUDIENCES.map((audience) =>
    column.display({
      id: audience,
      header: capitalise(audience),
      meta: { className: 'w-28' },
      cell: ({ row }) => <Preset rule={row.original} audience={audience} />,
    }),
  ),
];

export function Audiences({ seen }: { seen: string[] }): ReactNode {
  const { config, rules, replace, canTune } = useDraft();
  const agents = [...new Set([...seen, ...Object.keys(config.agents)])].sort();

  function set(agent: string, audience: Audience): void {
    replace({ ...config, agents: { ...config.agents, [agent]: { ...agentConfigOf(config, agent), audience } } });
  }
  return (
    <>
      <Card
        flush
        title="Agents"
        description="Who reads an agent's replies decides what counts as a leak. An agent is public until you say otherwise."
      >
        <Editable>
          <ul className="divide-y">
            {agents.map((agent) => (
              <li key={agent} className="flex items-center gap-4 px-4 py-2">
                <span className="min-w-0 flex-1 truncate font-medium">{agent}</span>
                <Select
                  aria-label={`Audience of ${agent}`}
                  className="w-36"
                  options={AUDIENCE_OPTIONS}
                  value={agentConfigOf(config, agent).audience}
                  onValueChange={(audience) => set(agent, audience as Audience)}
                />
              </li>
            ))}
          </ul>
        </Editable>
        {agents.length === 0 && <p className="px-4 py-3 text-faint">No agent has sent a trace yet.</p>}
        {canTune && (
          <form
            action={(form) => set(String(form.get('agent')).trim(), 'staff')}
            className="flex gap-2 border-t px-4 py-2"
          >
            <Input
              required
              name="agent"
              maxLength={200}
              aria-label="Name of another agent"
              placeholder="An agent that has not reported yet"
            />
            <Button type="submit" className="ml-2 w-36">
              Add as staff
            </Button>
          </form>
        )}
      </Card>
      <Card
        flush
        title="Presets"
        description="The rules that an audience changes. A severity set on the rule, or in an override, comes first."
      >
        <DataTable
          inCard
          label="Presets"
          columns={columns}
          rows={rules.filter(({ presets }) => presets)}
          rowId={({ id }) => id}
          empty={null}
        />
      </Card>
    </>
  );
}
