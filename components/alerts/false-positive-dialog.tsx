'use client';

import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Properties } from '@/components/ui/page';
import { Select } from '@/components/ui/select';
import { Skeleton } from '@/components/ui/states';
import { Name } from '@/components/ui/visible-text';
import type { ProposedException } from '@/lib/alerts/exceptions';
import type { Triage } from '@/lib/alerts/triage';
import type { TriageDialogProps } from './triage-dialogs';

type Props = TriageDialogProps & { propose: (ids: string[]) => Promise<ProposedException[]> };

function Scope({ exception, anyValue }: { exception: ProposedException; anyValue: boolean }): ReactNode {
  const { rule, agent, tool, target, value } = exception;
  const named = (name: string | undefined): ReactNode => (name ? <Name>{name}</Name> : 'Any');
  return (
    <li className="px-3 py-2">
      <Properties
        entries={{
          Rule: named(rule),
          Agent: named(agent),
          Tool: named(tool),
          Target: named(target),
          Value: named(anyValue ? undefined : value),
        }}
      />
    </li>
  );
}

export function FalsePositiveDialog({ ids, finish, onClose, propose }: Props): ReactNode {
  const [proposed, setProposed] = useState<ProposedException[]>();
  const [choice, setChoice] = useState('narrowest');
  const load = useEffectEvent(() => propose(ids).then(setProposed, () => setProposed([])));
  useEffect(() => void load(), []);

  const hasValue = proposed?.some(({ value }) => value);
  const options = [
    { value: 'narrowest', label: ids.length > 1 ? 'Add the narrowest for each' : 'Add the narrowest' },
    ...(hasValue ? [{ value: 'any-value', label: 'Add one for any value' }] : []),
    { value: 'none', label: 'Add none', hint: 'New findings are still recorded, and notify nobody.' },
  ];
  function requestOf(form: FormData): Triage {
    if (choice === 'none') return { ids, action: 'false_positive' };
    const [reason, expires] = [String(form.get('reason')), String(form.get('expires')) || undefined];
    return { ids, action: 'false_positive', exception: { reason, expires, anyValue: choice === 'any-value' } };
  }
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={ids.length > 1 ? `Mark ${plural(ids.length, 'alert')} as false positives` : 'Mark as false positive'}
      description="An exception stops the rule from firing on this again. You can remove it under Rules."
    >
      <Form action={(form) => finish(requestOf(form))}>
        <Field name="choice" label="Exception">
          <Select options={options} value={choice} onValueChange={setChoice} />
        </Field>
        {choice !== 'none' && (
          <>
            {proposed ? (
              <ul
                aria-label="Scope"
                className="max-h-56 divide-y overflow-y-auto rounded-md border bg-inset empty:hidden"
              >
                {proposed.map((exception) => (
                  <Scope key={JSON.stringify(exception)} exception={exception} anyValue={choice === 'any-value'} />
                ))}
              </ul>
            ) : (
              <Skeleton className="h-35" />
            )}
            <div className="grid gap-4 sm:grid-cols-[1fr_10rem]">
              <Field name="reason" label="Reason">
                <Input required maxLength={2000} autoComplete="off" />
              </Field>
              <Field name="expires" label="Expires (optional)">
                <Input type="date" />
              </Field>
            </div>
          </>
        )}
        <DialogFooter>
          <Submit disabled={choice !== 'none' && !proposed?.length}>Mark as false positive</Submit>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
