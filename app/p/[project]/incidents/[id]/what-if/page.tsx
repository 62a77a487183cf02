import { GitBranch } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WhatIf } from '@/components/incidents/what-if';
import { describeEnforcement } from '@/components/tools/wording';
import { PageBody } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import { can } from '@/lib/access/access';
import { refOf, toolsToTry } from '@/lib/incidents/what-if/what-if';
import { toolPolicySchema } from '@/lib/policy/tool-policy';
import { enforcementOf } from '@/lib/tools/guards';
import { policyIn } from '@/lib/tools/types';
import { IncidentFrame, type IncidentProps, loadPage } from '../frame';

export const metadata: Metadata = { title: 'What if' };

export default async function WhatIfPage(props: IncidentProps): Promise<ReactNode> {
  const loaded = await loadPage(props, 'triage');
  const { incident, replayed, query } = loaded;
  const tools = toolsToTry(replayed);
  const tool = tools.find((name) => name === query.tool) ?? tools[0];
  const ref = refOf(replayed, tool ?? '');
  const enforcement = await enforcementOf(incident.access, ref.agent);
  return (
    <IncidentFrame loaded={loaded} page="/what-if">
      {tool ? (
        <PageBody>
          <WhatIf
            key={tool}
            {...{ tool, tools }}
            saved={policyIn(incident.config, ref) ?? toolPolicySchema.parse({})}
            canApply={can(incident.access, 'administer')}
            enforcement={{
              isEnforced: enforcement.enforcing + enforcement.behind > 0,
              sentence: describeEnforcement(enforcement),
            }}
          />
        </PageBody>
      ) : (
        <EmptyState icon={GitBranch} title="No tool call to run again">
          A policy acts on calls and their results. Link a session that called a tool, under Records.
        </EmptyState>
      )}
    </IncidentFrame>
  );
}
