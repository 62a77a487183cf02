'use client';

import { useRouter } from 'next/navigation';
import { QRCodeSVG } from 'qrcode.react';
import { type ReactNode, useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { callAuth } from './call-auth';

/** What the dialog shows: first an endpoint that wants the password, then whatever that answered. */
interface Stage {
  ask?: keyof typeof TITLES;
  totpURI?: string;
  backupCodes?: string[];
}

const TITLES = {
  enable: 'Turn on two-factor sign-in',
  'generate-backup-codes': 'Replace your backup codes',
  disable: 'Turn off two-factor sign-in',
};

function Enrolment({ uri, onDone }: { uri: string; onDone: () => void }): ReactNode {
  return (
    <Form action={(form) => callAuth('two-factor/verify-totp', form, 'That code is wrong.')} onDone={onDone}>
      <QRCodeSVG value={uri} size={184} marginSize={4} title="QR code" className="self-center rounded-md border" />
      <CodeBlock label="setup key" code={new URL(uri).searchParams.get('secret') ?? ''} />
      <Field name="code" label="Code" hint="The six digits that the app now shows.">
        <Input autoComplete="one-time-code" inputMode="numeric" required autoFocus />
      </Field>
      <DialogFooter>
        <Submit>Verify</Submit>
      </DialogFooter>
    </Form>
  );
}

function contentOf({ ask, totpURI, backupCodes }: Stage, go: (next: Stage) => void): [string, string, ReactNode] | [] {
  if (ask) {
    return [
      TITLES[ask],
      'Confirm that it is you.',
      <Form
        key={ask}
        action={(form) => callAuth<Stage>(`two-factor/${ask}`, form, 'That password is wrong.')}
        onDone={go}
      >
        <Field name="password" label="Password">
          <Input type="password" autoComplete="current-password" required />
        </Field>
        <DialogFooter>
          <Submit>Continue</Submit>
        </DialogFooter>
      </Form>,
    ];
  }
  if (totpURI) {
    return [
      'Add Headwater to your authenticator app',
      'Scan the code, or type in the key below it.',
      <Enrolment key="enrolment" uri={totpURI} onDone={() => go({ backupCodes })} />,
    ];
  }
  if (!backupCodes) return [];
  return [
    'Save your backup codes',
    'Each signs you in once without the app. They are shown only this once.',
    <div key="codes" className="flex flex-col gap-4">
      <CodeBlock label="backup codes" code={backupCodes.join('\n')} />
      <DialogFooter close="Done" />
    </div>,
  ];
}

export function TwoFactorCard({ enabled }: { enabled: boolean }): ReactNode {
  const [stage, setStage] = useState<Stage>({});
  const router = useRouter();
  const [title, description, content] = contentOf(stage, (next) => {
    setStage(next);
    router.refresh();
  });
  return (
    <Card
      title="Two-factor sign-in"
      description="Asks for a code from an authenticator app after your password."
      action={<Badge tone={enabled ? 'good' : 'muted'}>{enabled ? 'On' : 'Off'}</Badge>}
    >
      <div className="flex gap-2">
        {enabled && <Button onClick={() => setStage({ ask: 'generate-backup-codes' })}>New backup codes</Button>}
        <Button
          variant={enabled ? 'danger' : 'primary'}
          onClick={() => setStage({ ask: enabled ? 'disable' : 'enable' })}
        >
          {enabled ? 'Turn off' : 'Turn on'}
        </Button>
      </div>
      <Dialog open={Boolean(title)} onOpenChange={() => setStage({})} title={title ?? ''} description={description}>
        {content}
      </Dialog>
    </Card>
  );
}
