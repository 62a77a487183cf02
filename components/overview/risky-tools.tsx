import { Wrench } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import { EmptyState } from '@/components/ui/states';
import { Name } from '@/components/ui/visible-text';
import type { RiskyTool } from '@/lib/alerts/overview';
import { projectPath, withQuery } from '@/lib/views/paths';

export function RiskyTools({ project, tools }: { project: string; tools: RiskyTool[] }): ReactNode {
  return (
    <Card flush title="Riskiest tools">
      {tools.length === 0 && <EmptyState icon={Wrench} title="No tool has a finding in this period" />}
      <ul className="divide-y">
        {tools.map(({ agent, tool, severity, findings }) => (
          <li key={`${agent} ${tool}`}>
            <Link
              href={withQuery(`${projectPath(project)}/alerts`, { agent, tool, status: 'all' })}
              prefetch={false}
              className="flex h-10 items-center gap-3 px-4 -outline-offset-2 hover:bg-hover"
            >
              <span className="w-19 shrink-0">
                <SeverityBadge severity={severity} />
              </span>
              <span className="min-w-0 flex-1 truncate">
                <Name>{tool}</Name>
                <span className="ml-2 text-faint">
                  <Name mono={false}>{agent}</Name>
                </span>
              </span>
              <span className="text-muted tabular-nums">{plural(findings, 'finding')}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
