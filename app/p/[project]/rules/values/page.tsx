import type { ReactNode } from 'react';
import { Flows } from '@/components/rules/flows';
import { Patterns } from '@/components/rules/patterns';
import { TryBox } from '@/components/rules/try-box';
import { ValueLists } from '@/components/rules/value-lists';
import { PageBody } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { VALUE_KINDS } from '@/lib/rules/parse-config';
import { ruleChoices } from '@/lib/tuning/rule-choices';
import type { PageProps } from '@/lib/views/paths';

export default async function ValuesPage({ params }: PageProps): Promise<ReactNode> {
  const access = await requireAccess((await params).project, 'read-names');
  const choices = await ruleChoices(access);
  return (
    <PageBody>
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="flex min-w-0 flex-col gap-4">
          <Patterns />
          <Flows kinds={VALUE_KINDS} choices={choices} />
          <ValueLists />
        </div>
        {can(access, 'tune') ? (
          <TryBox choices={choices} />
        ) : (
          <Notice>
            Patterns and confidential values are masked for your role. An analyst can see, try and change them.
          </Notice>
        )}
      </div>
    </PageBody>
  );
}
