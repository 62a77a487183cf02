'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import type { PolicyProposal } from '@/lib/tools/propose-policy';
import type { ToolRef } from '@/lib/tools/types';
import { PolicySummary } from './policy-summary';
import type { ToolAction } from './wording';

interface ProposalProps {
  subject: ToolRef;
  proposal: PolicyProposal;
  save: ToolAction;
  /** The page without the proposal. */
  back: string;
}

export function Proposal({ subject, proposal: { policy, calls, leftOut }, save, back }: ProposalProps): ReactNode {
  const router = useRouter();
  const omission = leftOut > 0 ? ` ${plural(leftOut, 'session')} with findings or a doubtful definition left out.` : '';
  if (calls === 0)
    return <Notice title="Nothing to learn from">No recent call of this tool can be used.{omission}</Notice>;
  return (
    <Card
      title="Proposed policy"
      description={`From ${plural(calls, 'recent call')}; the signature is read from the tool's name. What you have set stays.${omission}`}
      className="border-accent/50"
    >
      <Form action={save} success="The policy is saved" onDone={() => router.replace(back)}>
        <input type="hidden" name="ref" value={JSON.stringify(subject)} />
        <input type="hidden" name="policy" value={JSON.stringify(policy)} />
        <PolicySummary policy={policy} />
        <div className="flex gap-2">
          <Submit>Approve policy</Submit>
          <ButtonLink href={back}>Discard</ButtonLink>
        </div>
      </Form>
    </Card>
  );
}
