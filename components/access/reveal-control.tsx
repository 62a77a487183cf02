'use client';

import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import type { FormResult } from '@/lib/views/form';

interface RevealControlProps {
  /** How much longer the session stays revealed, when it is. */
  remainingMs?: number;
  start: (form: FormData) => Promise<FormResult<void>>;
  end: () => Promise<FormResult>;
}

/** A full load, since the page and the router hold text that was fetched the other way. */
const reload = (): void => window.location.reload();

export function RevealControl({ remainingMs, start, end }: RevealControlProps): ReactNode {
  useEffect(() => {
    if (remainingMs === undefined) return;
    const timer = setTimeout(reload, remainingMs);
    return () => clearTimeout(timer);
  }, [remainingMs]);

  if (remainingMs !== undefined) {
    return (
      <Form action={end} onDone={reload} className="flex items-center gap-2">
        <Badge tone="warn">Revealed</Badge>
        <Submit variant="secondary" size="sm">
          <EyeOff />
          Mask again
        </Submit>
      </Form>
    );
  }
  return (
    <Dialog
      title="Reveal this session"
      description="You will see its personal data and confidential values for 15 minutes. Your name and reason go in the access log."
      trigger={
        <Button size="sm">
          <Eye />
          Reveal
        </Button>
      }
    >
      <Form action={start} onDone={reload}>
        <Field name="reason" label="Reason">
          <Input required maxLength={500} autoComplete="off" placeholder="Finding out which customer to notify" />
        </Field>
        <DialogFooter>
          <Submit>Reveal</Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
