'use client';

import { type ReactNode, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Textarea } from '@/components/ui/input';
import { Section } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { type Option, Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import type { RuleChoices } from '@/lib/tuning/rule-choices';
import type { SampleResult } from '@/lib/tuning/try-sample';
import { configUrl } from './call-api';
import { Value } from './change-list';
import { useDraft } from './draft';
import { SINK_OPTIONS, SOURCE_NAMES } from './flows';
import { NameInput } from './item-list';
import { useAnswer } from './use-answer';

const SOURCE_OPTIONS = Object.entries(SOURCE_NAMES).flatMap(([value, label]) =>
  value === 'context' ? [] : { value, label },
);

interface Side {
  kind: string;
  tool?: string;
  text: string;
}

interface SideProps {
  name: 'Source' | 'Sink';
  options: Option[];
  tools: string[];
  placeholder: string;
  side: Side;
  onChange: (side: Side) => void;
}

function SideFields({ name, options, tools, placeholder, side, onChange }: SideProps): ReactNode {
  const hasTool = side.kind.startsWith('tool') || side.kind === 'argument';
  return (
    <div className="flex flex-col gap-2">
      <div className="grid grid-cols-2 gap-2">
        <Select
          aria-label={`${name} kind`}
          prefix={name}
          options={options}
          value={side.kind}
          onValueChange={(kind) => onChange({ ...side, kind })}
        />
        {hasTool && (
          <NameInput
            aria-label={`${name} tool name`}
            placeholder="Tool"
            known={tools}
            value={side.tool ?? ''}
            onChange={({ target }) => onChange({ ...side, tool: target.value || undefined })}
          />
        )}
      </div>
      <Textarea
        aria-label={`${name} text`}
        rows={3}
        maxLength={5000}
        spellCheck={false}
        placeholder={placeholder}
        className="font-mono text-xs leading-5"
        value={side.text}
        onChange={({ target }) => onChange({ ...side, text: target.value })}
      />
    </div>
  );
}

function Result({ values, findings, masked }: SampleResult): ReactNode {
  return (
    <>
      <Section title="Findings">
        {findings.length === 0 && <p className="text-faint">No rule fires.</p>}
        {findings.map(({ severity, title, silenced }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two findings can read alike, and a row has no state.
          <p key={index} className="flex items-start gap-2">
            {silenced ? <Badge>Excepted</Badge> : <SeverityBadge severity={severity} />}
            {title}
          </p>
        ))}
      </Section>
      <Section title="Recognised">
        {values.length === 0 && <p className="text-faint">No sensitive value.</p>}
        {values.map(({ kind, text }) => (
          <p key={kind + text} className="flex items-center gap-2">
            <Badge tone="accent">{kind}</Badge>
            <Value text={text} />
          </p>
        ))}
      </Section>
      {masked && (
        <Section title="Sink, as pages show it">
          <RecordedText mono text={masked} />
        </Section>
      )}
    </>
  );
}

export function TryBox({ choices: { agents, tools } }: { choices: RuleChoices }): ReactNode {
  const { changes } = useDraft();
  const [source, setSource] = useState<Side>({ kind: 'tool_result', text: '' });
  const [sink, setSink] = useState<Side>({ kind: 'reply', text: '' });
  const [agent, setAgent] = useState('');
  const sample = source.text || sink.text ? { changes, agent, source, sink } : undefined;
  const { answer, error, stale } = useAnswer<SampleResult>(configUrl(useProject().project, '/try'), sample);
  return (
    <Card
      title="Try it"
      description="Runs every rule, with your unsaved changes, as you type. Nothing is stored."
      className="xl:sticky xl:top-6"
    >
      <div className="flex flex-col gap-4">
        <SideFields
          name="Source"
          options={SOURCE_OPTIONS}
          tools={tools}
          placeholder='{"badge": "EMP-204817"}'
          side={source}
          onChange={setSource}
        />
        <SideFields
          name="Sink"
          options={SINK_OPTIONS}
          tools={tools}
          placeholder="Her badge is EMP-204817."
          side={sink}
          onChange={setSink}
        />
        <NameInput
          aria-label="As agent"
          placeholder="As agent (optional)"
          known={agents}
          value={agent}
          onChange={({ target }) => setAgent(target.value)}
        />
        <div aria-live="polite" className={`flex flex-col gap-4 empty:hidden ${stale ? 'opacity-60' : ''}`}>
          {error && <Notice tone="bad">{error}</Notice>}
          {answer && <Result {...answer} />}
        </div>
      </div>
    </Card>
  );
}
