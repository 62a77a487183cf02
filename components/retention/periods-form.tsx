'use client';

import { type ReactNode, useState } from 'react';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field, Form, Submit } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { useToast } from '@/components/ui/toast';
import { describeHours, type Periods } from '@/lib/retention/periods';
import type { Losses } from '@/lib/retention/settings';
import type { FormResult } from '@/lib/views/form';

type Unconfirmed = Periods & { losses: Losses };

interface PeriodsFormProps {
  periods: Periods;
  save(form: FormData): Promise<FormResult<Unconfirmed | undefined>>;
}

const UNITS = ['hours', 'days'].map((value) => ({ value, label: value }));
const SAVED = 'Retention saved';

function Period({ unit, ...input }: { unit: ReactNode; defaultValue: number }): ReactNode {
  return (
    <div className="flex items-center gap-2">
      <Input {...input} type="number" required min={1} className="max-w-24 tabular-nums" />
      {unit}
    </div>
  );
}

export function PeriodsForm({ periods: { contentHours, recordDays }, save }: PeriodsFormProps): ReactNode {
  const [unconfirmed, setUnconfirmed] = useState<Unconfirmed>();
  const toast = useToast();
  const inDays = contentHours % 24 === 0;
  return (
    <>
      <Form action={save} onDone={(answer) => (answer ? setUnconfirmed(answer) : toast(SAVED))}>
        <div className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
          <Field
            name="contentHours"
            label="Keep content for"
            hint="Messages, prompts, arguments, results and raw spans."
          >
            <Period
              defaultValue={inDays ? contentHours / 24 : contentHours}
              unit={
                <Select
                  name="unit"
                  aria-label="Unit"
                  options={UNITS}
                  defaultValue={inDays ? 'days' : 'hours'}
                  className="w-24"
                />
              }
            />
          </Field>
          <Field name="recordDays" label="Keep records for" hint="Names, flows, findings, digests and the access log.">
            <Period defaultValue={recordDays} unit={<span className="text-muted">days</span>} />
          </Field>
        </div>
        <Submit className="self-start">Save</Submit>
      </Form>
      {unconfirmed && (
        <Dialog
          open
          onOpenChange={() => setUnconfirmed(undefined)}
          title="Delete older data now?"
          description="Deletion starts within seconds and cannot be undone."
        >
          <Form action={save} success={SAVED} onDone={() => setUnconfirmed(undefined)}>
            <input type="hidden" name="contentHours" value={unconfirmed.contentHours} />
            <input type="hidden" name="recordDays" value={unconfirmed.recordDays} />
            <input type="hidden" name="confirmed" value="yes" />
            <ul className="list-disc pl-5">
              {unconfirmed.losses.content > 0 && (
                <li>
                  The content of {plural(unconfirmed.losses.content, 'session')}, older than{' '}
                  {describeHours(unconfirmed.contentHours)}
                </li>
              )}
              {unconfirmed.losses.records > 0 && (
                <li>
                  The findings and audit rows of {plural(unconfirmed.losses.records, 'session')}, older than{' '}
                  {plural(unconfirmed.recordDays, 'day')}
                </li>
              )}
              {unconfirmed.losses.logEntries > 0 && (
                <li>{plural(unconfirmed.losses.logEntries, 'entry', 'entries')} of the access log</li>
              )}
            </ul>
            <DialogFooter>
              <Submit variant="danger">Save and delete</Submit>
            </DialogFooter>
          </Form>
        </Dialog>
      )}
    </>
  );
}
