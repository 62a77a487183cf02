import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ConnectGuide } from '@/components/overview/connect-guide';
import { CreateKey } from '@/components/settings/create-key';
import { KeyTable } from '@/components/settings/key-table';
import { Card } from '@/components/ui/card';
import { listKeys } from '@/lib/access/api-keys';
import { requireAccess } from '@/lib/access/page-access';
import { publicUrl } from '@/lib/public-url';
import type { PageProps } from '@/lib/views/paths';
import { createKeyAction, revokeKeyAction } from './actions';

export const metadata: Metadata = { title: 'Keys' };

export default async function KeysPage({ params }: PageProps): Promise<ReactNode> {
  const { project } = await params;
  const keys = await listKeys(await requireAccess(project, 'administer'));
  return (
    <>
      <Card
        flush
        title="Keys"
        description="A key selects this project and says what its holder may do. Only its hash is stored."
        action={<CreateKey create={createKeyAction.bind(null, project)} />}
      >
        <KeyTable keys={keys} revoke={revokeKeyAction.bind(null, project)} />
      </Card>
      <Card title="Connect an agent" description="Put a key that can send in place of YOUR_KEY.">
        <ConnectGuide endpoint={publicUrl()} />
      </Card>
    </>
  );
}
