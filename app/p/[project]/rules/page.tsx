import type { ReactNode } from 'react';
import { RuleTables } from '@/components/rules/rule-table';
import { PageBody } from '@/components/ui/page';

export default function RulesPage(): ReactNode {
  return (
    <PageBody>
      <RuleTables />
    </PageBody>
  );
}
