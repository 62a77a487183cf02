import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { ExportMenu } from '@/components/ui/export-menu';
import { formatCount } from '@/components/ui/format';
import { Name } from '@/components/ui/visible-text';
import type { AgentReport } from '@/lib/agents/list-agents';
import type { CheckResult } from '@/lib/agents/posture/judge';
import { withQuery } from '@/lib/views/paths';
import { RESULTS, ResultIcon, tally } from './results';

const SHOWN = 2;

export function PostureExport({ project, agent }: { project: string; agent?: string }): ReactNode {
  const href = (format: string): string => withQuery('/api/v1/posture', { project, agent, format });
  return <ExportMenu label="Export posture" files={{ CSV: href('csv'), JSON: href('json') }} />;
}

function Offenders({ offenders }: Pick<CheckResult, 'offenders'>): ReactNode {
  return (
    <ul className="mt-1.5 divide-y overflow-hidden rounded-md border bg-inset">
      {offenders.map(({ kind, name, problem, path }) => (
        <li key={path + problem}>
          <Link
            href={path}
            prefetch={false}
            className="flex items-center gap-2 px-2.5 py-1.5 -outline-offset-2 hover:bg-hover"
          >
            <span className="min-w-0 flex-1">
              {['tool', 'field', 'rule'].includes(kind) && <Name>{`${name} `}</Name>}
              <Name mono={false}>{problem}</Name>
            </span>
            <ChevronRight className="size-3.5 shrink-0 text-faint" />
          </Link>
        </li>
      ))}
    </ul>
  );
}

function Check({ check: { title, result, reason, offenders } }: { check: CheckResult }): ReactNode {
  const { label, tone } = RESULTS[result];
  const shown = offenders.length > SHOWN + 1 ? SHOWN : offenders.length;
  return (
    <li aria-label={title} className="flex gap-2.5 px-4 py-3">
      <span className="pt-0.5">
        <ResultIcon result={result} />
      </span>
      <div className="min-w-0 flex-1 break-words">
        <div className="flex items-start justify-between gap-3">
          <h3 className="font-medium">{title}</h3>
          <Badge tone={tone}>{label}</Badge>
        </div>
        <p className="text-muted">{reason}</p>
        {shown > 0 && <Offenders offenders={offenders.slice(0, shown)} />}
        {shown < offenders.length && (
          <details className="mt-1.5">
            <summary className="w-fit cursor-pointer text-muted hover:text-ink">
              {formatCount(offenders.length - shown)} more
            </summary>
            <Offenders offenders={offenders.slice(shown)} />
          </details>
        )}
      </div>
    </li>
  );
}

export function PostureCard({ project, report }: { project: string; report: AgentReport }): ReactNode {
  const action = <PostureExport project={project} agent={report.name} />;
  return (
    <Card flush title="Posture" description={tally(report.posture)} action={action}>
      <ol className="divide-y">
        {report.posture.map((check) => (
          <Check key={check.id} check={check} />
        ))}
      </ol>
    </Card>
  );
}
