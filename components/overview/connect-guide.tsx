import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Tabs } from '@/components/ui/tabs';
import { environmentFor, snippetsFor } from './snippets';

export function ConnectGuide({ endpoint, sendKey = 'YOUR_KEY' }: { endpoint: string; sendKey?: string }): ReactNode {
  const environment = <CodeBlock label="environment variables" code={environmentFor(endpoint, sendKey)} />;
  const tabs = snippetsFor(endpoint, sendKey).map(({ label, install, code }) => ({
    label,
    content: (
      <div className="flex flex-col gap-2">
        {install && environment}
        {install && <CodeBlock label="install command" code={install} />}
        <CodeBlock label="setup" code={code} />
      </div>
    ),
  }));
  return <Tabs label="Setup for each SDK" tabs={[{ label: 'Any exporter', content: environment }, ...tabs]} />;
}
