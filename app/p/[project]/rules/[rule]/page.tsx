import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { RulePage } from '@/components/rules/rule-page';
import { PageBody } from '@/components/ui/page';
import { requireAccess } from '@/lib/access/page-access';
import { ruleById } from '@/lib/rules/catalogue';
import { exceptionHits } from '@/lib/tuning/exception-hits';
import { ruleChoices } from '@/lib/tuning/rule-choices';
import type { PageProps } from '@/lib/views/paths';

export default async function OneRulePage({ params }: PageProps<{ rule: string }>): Promise<ReactNode> {
  const { project, rule } = await params;
  const access = await requireAccess(project, 'read-names');
  if (!ruleById(rule)) notFound();
  const [choices, hits] = await Promise.all([ruleChoices(access), exceptionHits(access, rule)]);
  return (
    <PageBody>
      <RulePage id={rule} choices={choices} hits={hits} />
    </PageBody>
  );
}
