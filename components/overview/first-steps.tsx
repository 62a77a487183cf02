'use client';

import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dot } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { Form, Submit } from '@/components/ui/form';
import type { FormResult } from '@/lib/views/form';
import { ConnectGuide } from './connect-guide';

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }): ReactNode {
  return (
    <li className="relative flex gap-4 pb-7 before:absolute before:top-7 before:bottom-1 before:left-3 before:border-l last:pb-0 last:before:hidden">
      <span className="grid size-6 shrink-0 place-items-center rounded-full border border-line-strong font-medium text-muted text-xs">
        {number}
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-2">
        <h3 className="font-semibold leading-6">{title}</h3>
        {children}
      </div>
    </li>
  );
}

interface FirstStepsProps {
  endpoint: string;
  /** Absent for those who may not create keys. */
  createKey?: (form: FormData) => Promise<FormResult<string>>;
  /** Spans have come, and are waiting for analysis. */
  arriving: boolean;
  /** What was refused so far. */
  children: ReactNode;
}

export function FirstSteps({ endpoint, createKey, arriving, children }: FirstStepsProps): ReactNode {
  const [key, setKey] = useState<string>();
  return (
    <>
      <div className="pt-2 pb-3">
        <h2 className="font-semibold text-xl tracking-tight">Connect your first agent</h2>
        <p className="mt-1 text-muted">Point any OpenTelemetry exporter here, or upload logs that you already have.</p>
      </div>
      <ol>
        <Step number={1} title="Take the endpoint and a key">
          <CodeBlock label="endpoint" code={endpoint} />
          {key && <CodeBlock label="key" code={key} />}
          {key && (
            <p className="text-faint text-xs">This key can only send. It is shown only now, and is filled in below.</p>
          )}
          {!key && createKey && (
            <Form action={createKey} onDone={setKey}>
              <input type="hidden" name="name" value="First agent" />
              <input type="hidden" name="scope" value="send" />
              <Submit className="self-start">
                <KeyRound />
                Create a key
              </Submit>
            </Form>
          )}
          {!createKey && <p className="text-muted">Ask an admin of this project for a key that can send.</p>}
        </Step>
        <Step number={2} title="Set up the exporter">
          <ConnectGuide endpoint={endpoint} sendKey={key} />
        </Step>
        <Step number={3} title="Run your agent">
          <p role="status" className="flex items-center gap-2 text-muted">
            <Dot pulse tone={arriving ? 'good' : 'accent'} />
            {arriving
              ? 'The first spans are here, and are being analysed…'
              : 'Waiting for the first span. This page will notice it.'}
          </p>
          {children}
        </Step>
      </ol>
    </>
  );
}
