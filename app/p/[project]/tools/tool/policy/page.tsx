import { Sparkles } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ForgetTool } from '@/components/tools/forget-tool';
import { PolicyForm } from '@/components/tools/policy-form';
import { PolicySummary } from '@/components/tools/policy-summary';
import { Proposal } from '@/components/tools/proposal';
import { describeEnforcement } from '@/components/tools/wording';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { can } from '@/lib/access/access';
import { toolPolicySchema } from '@/lib/policy/tool-policy';
import { toolPath } from '@/lib/tools/paths';
import { proposePolicy } from '@/lib/tools/propose-policy';
import type { PageProps } from '@/lib/views/paths';
import { forgetAction, savePolicyAction } from '../../actions';
import { loadTool, ToolFrame } from '../frame';

export const metadata: Metadata = { title: 'Tool policy' };

export default async function PolicyPage(props: PageProps): Promise<ReactNode> {
  const page = await loadTool(props);
  const { project, access, subject, row, query } = page;
  const policy = row.policy ?? toolPolicySchema.parse({});
  const isAdmin = can(access, 'administer');
  const proposal = isAdmin && query.propose ? await proposePolicy(access, subject) : undefined;
  const save = savePolicyAction.bind(null, project);
  const propose = isAdmin && !proposal && (
    <ButtonLink href={toolPath(project, subject, 'policy', { propose: '1' })} prefetch={false}>
      <Sparkles />
      Propose from traffic
    </ButtonLink>
  );
  return (
    <ToolFrame page={page} tab="policy">
      {proposal && (
        <Proposal subject={subject} proposal={proposal} save={save} back={toolPath(project, subject, 'policy')} />
      )}
      <Card
        title={row.policy ? 'Policy' : 'No policy yet'}
        description={`The rules report what goes outside it. ${describeEnforcement(page.enforcement)}`}
        action={propose}
      >
        {isAdmin ? (
          <PolicyForm
            key={JSON.stringify({ ...policy, suspended: null })}
            subject={subject}
            initial={policy}
            save={save}
          />
        ) : (
          <PolicySummary policy={policy} />
        )}
      </Card>
      {isAdmin && (row.versions > 0 || row.lastSeenAt) && (
        <ForgetTool subject={subject} forget={forgetAction.bind(null, project)} />
      )}
    </ToolFrame>
  );
}
