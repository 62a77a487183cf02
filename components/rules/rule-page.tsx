'use client';

import { History } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Field } from '@/components/ui/form';
import { capitalise, plural } from '@/components/ui/format';
import { SEVERITY_OPTIONS } from '@/components/ui/options';
import { Properties, Section } from '@/components/ui/page';
import { SchemaFields } from '@/components/ui/schema-form';
import { Select } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import { AUDIENCES, type Audience, type RuleConfig } from '@/lib/rules/config';
import type { Severity } from '@/lib/rules/types';
import type { ExceptionHits } from '@/lib/tuning/exception-hits';
import type { RuleView } from '@/lib/tuning/list-rules';
import type { RuleChoices } from '@/lib/tuning/rule-choices';
import { withQuery } from '@/lib/views/paths';
import { ChannelChoice } from './channel-choice';
import { Editable, useDraft, useRuleEntry } from './draft';
import { Exceptions } from './exceptions';
import { UNSET } from './item-list';
import { Overrides } from './overrides';
import { FalsePositives, RuleSwitch } from './rule-table';
import { SignalCard } from './signal-card';

export function Preset({ rule, audience }: { rule: RuleView; audience: Audience }): ReactNode {
  const preset = rule.presets?.[audience] ?? rule.severity;
  return preset === 'off' ? <Badge>Off</Badge> : <SeverityBadge severity={preset} />;
}

function Settings({ rule, choices }: { rule: RuleView; choices: RuleChoices }): ReactNode {
  const { canTune, setReview } = useDraft();
  const [entry, set] = useRuleEntry(rule.id);
  const usual = { value: UNSET, label: rule.presets ? 'By audience' : `${capitalise(rule.severity)} (default)` };
  const backtest = (
    <Button type="submit" size="sm">
      <History />
      Backtest
    </Button>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setReview({ rule: rule.id });
      }}
    >
      <Card title="Settings" description={rule.summary} action={canTune && backtest}>
        <Editable className="grid items-start gap-x-6 gap-y-4 sm:grid-cols-2">
          <Field name="enabled" label="On">
            <RuleSwitch rule={rule} />
          </Field>
          <Field name="severity" label="Severity">
            <Select
              className="max-w-40"
              options={[usual, ...SEVERITY_OPTIONS]}
              value={entry.severity ?? UNSET}
              onValueChange={(value) => set({ severity: value === UNSET ? undefined : (value as Severity) })}
            />
          </Field>
          <SchemaFields
            fields={rule.fields}
            value={entry.settings ?? {}}
            onChange={(settings) => set({ settings: settings as RuleConfig['settings'] })}
            prefix="settings."
          />
          <div className="col-span-full grid items-start gap-x-6 gap-y-4 border-t pt-4 sm:grid-cols-2">
            <ChannelChoice
              channels={choices.channels}
              value={entry.channels}
              onChange={(channels) => set({ channels })}
            />
            <Field
              name="suspendsTool"
              label="Circuit breaker"
              hint="A new finding suspends the tool that it names, until an admin resumes it. Only an agent that runs the guard obeys."
            >
              <Switch
                checked={entry.suspendsTool ?? false}
                onCheckedChange={(on) => set({ suspendsTool: on || undefined })}
              />
            </Field>
          </div>
        </Editable>
      </Card>
    </form>
  );
}

function About({ rule }: { rule: RuleView }): ReactNode {
  const alertsPath = withQuery(`${useProject().base}/alerts`, { rule: rule.id, status: 'all' });
  const presets = AUDIENCES.map((audience) => [
    capitalise(audience),
    <Preset key={audience} rule={rule} audience={audience} />,
  ]);
  const record = {
    Raised: (
      <Link href={alertsPath} className="text-accent hover:underline">
        {plural(rule.falsePositives?.alerts ?? 0, 'alert')}
      </Link>
    ),
    'False positives': <FalsePositives rule={rule} />,
  };
  return (
    <aside className="flex flex-col gap-6 lg:pt-3">
      <Section title="So far">
        <Properties entries={record} />
      </Section>
      <Section title="Presets by audience">
        <Properties entries={Object.fromEntries(presets)} />
      </Section>
      <Section title="Runbook">{rule.runbook}</Section>
      <Section title="Id and tags">
        <div className="flex flex-wrap gap-1.5">
          {[rule.id, ...rule.tags].map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
        </div>
      </Section>
    </aside>
  );
}

export function RulePage({
  id,
  choices,
  hits,
  children,
}: {
  id: string;
  choices: RuleChoices;
  hits: ExceptionHits[];
  /** What a monitor has learned. */
  children: ReactNode;
}): ReactNode {
  const { rules, canTune } = useDraft();
  const rule = rules.find((one) => one.id === id) as RuleView;
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_17rem]">
      <div className="flex min-w-0 flex-col gap-4">
        <Settings rule={rule} choices={choices} />
        {canTune && rule.group === 'monitors' && <SignalCard rule={id} />}
        <Overrides rule={rule} choices={choices} />
        <Exceptions rule={id} choices={choices} hits={hits} />
        {children}
      </div>
      <About rule={rule} />
    </div>
  );
}
