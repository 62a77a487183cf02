import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { formatCount, plural } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import type { Tone } from '@/components/ui/tone';
import { blindRulesOf, type Coverage } from '@/lib/agents/coverage';
import type { AgentReport } from '@/lib/agents/list-agents';
import { projectPath, withQuery } from '@/lib/views/paths';

const STATES: Record<Coverage['state'], [string, Tone]> = {
  sent: ['Sent', 'good'],
  partly: ['Partly', 'warn'],
  missing: ['Not sent', 'warn'],
  unused: ['No tool calls', 'muted'],
};

function Line({ project, coverage }: { project: string; coverage: Coverage }): ReactNode {
  const { label, state, sessions, of, blindRules, fix } = coverage;
  const [word, tone] = STATES[state];
  return (
    <li aria-label={label} className="px-4 py-2.5">
      <div className="flex items-center gap-3">
        <h3 className="flex-1 font-medium">{label}</h3>
        {sessions > 0 && sessions < of && (
          <span className="text-faint text-xs tabular-nums">
            {formatCount(sessions)} of {plural(of, 'session')}
          </span>
        )}
        <Badge tone={tone}>{word}</Badge>
      </div>
      {fix && <p className="mt-0.5 break-words text-muted">{fix}</p>}
      {blindRules.length > 0 && (
        <p className="mt-1 flex flex-wrap items-baseline gap-x-2 gap-y-1 text-xs">
          <span className="text-faint">Blind:</span>
          {blindRules.map((rule) => (
            <Link
              key={rule}
              prefetch={false}
              href={`${projectPath(project)}/rules/${rule}`}
              className="font-mono text-accent hover:underline"
            >
              {rule}
            </Link>
          ))}
        </p>
      )}
    </li>
  );
}

export function CoverageCard({ project, report }: { project: string; report: AgentReport }): ReactNode {
  const { name: agent, coverage, sessions, incompleteSessions } = report;
  if (sessions === 0) {
    return (
      <Card title="Coverage">
        <p className="text-muted">No trace has this name as its service.name, so every rule is blind.</p>
      </Card>
    );
  }
  const blind = blindRulesOf(coverage).length;
  const description = `${blind === 0 ? 'No rule is' : plural(blind, 'rule is', 'rules are')} blind in the week up to its last span.`;
  const alerts = withQuery(`${projectPath(project)}/alerts`, { agent, rule: 'evidence-incomplete', status: 'all' });
  return (
    <Card flush title="Coverage" description={description}>
      {incompleteSessions > 0 && (
        <div className="border-b p-3">
          <Notice tone="warn">
            In {plural(incompleteSessions, 'session')}, content was dropped, cut or not captured.{' '}
            <Link href={alerts} className="underline">
              See why
            </Link>
          </Notice>
        </div>
      )}
      <ul className="divide-y">
        {coverage.map((line) => (
          <Line key={line.signal} project={project} coverage={line} />
        ))}
      </ul>
    </Card>
  );
}
