import type { ReactNode } from 'react';
import { Audiences } from '@/components/rules/audiences';
import { PageBody } from '@/components/ui/page';
import { requireAccess } from '@/lib/access/page-access';
import { listSessionAgents } from '@/lib/sessions/list-sessions';
import type { PageProps } from '@/lib/views/paths';

export default async function AudiencesPage({ params }: PageProps): Promise<ReactNode> {
  const access = await requireAccess((await params).project, 'read-names');
  return (
    <PageBody narrow>
      <Audiences seen={await listSessionAgents(access)} />
    </PageBody>
  );
}
