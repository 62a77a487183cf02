'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, startTransition, useId, useState } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Drawer } from '@/components/ui/drawer';
import { Form, Submit } from '@/components/ui/form';
import { Checkbox, Input } from '@/components/ui/input';
import { Section } from '@/components/ui/page';
import { useToast } from '@/components/ui/toast';
import type { FormResult } from '@/lib/views/form';
import { Backtest } from './backtest';
import { askApi, configUrl } from './call-api';
import { ChangeList } from './change-list';
import { useDraft } from './draft';
import { usePeriod } from './use-period';
import { useUndo } from './use-undo';

const MOST_CHANGES_SHOWN = 200;

function SaveForm({ onSaved }: { onSaved: () => void }): ReactNode {
  const { project } = useProject();
  const { changes, discard } = useDraft();
  const period = usePeriod();
  const router = useRouter();
  const toast = useToast();
  const undo = useUndo();
  const pastId = useId();

  async function save(form: FormData): Promise<FormResult> {
    const applied = form.has('past') ? period : undefined;
    try {
      const body = { changes, note: form.get('note') };
      const { version, changed } = await askApi<{ version: number; changed: boolean }>(configUrl(project, ''), body, {
        method: 'PATCH',
      });
      if (applied) await askApi(configUrl(project, '/reanalyse'), applied);
      const action = { label: 'Undo', run: () => void undo(version, applied) };
      toast(changed ? `Version ${version} is in force` : 'This was in force already', changed ? { action } : {});
    } catch (error) {
      return { ok: false, message: (error as Error).message };
    }
    // In one transition, so that the page never shows the former version in between.
    startTransition(() => {
      router.refresh();
      discard();
      onSaved();
    });
    return { ok: true, data: undefined };
  }

  return (
    <Form action={save} className="flex w-full flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Input
          autoFocus
          name="note"
          aria-label="Note"
          placeholder="Why? (optional)"
          maxLength={500}
          className="min-w-40 flex-1 basis-0"
        />
        <label htmlFor={pastId} className="flex items-center gap-2">
          <Checkbox id={pastId} name="past" />
          Apply to this period too, without notifying
        </label>
        <Submit>Save</Submit>
      </div>
    </Form>
  );
}

export function Review({ rule }: { rule?: string }): ReactNode {
  const { changes, setReview } = useDraft();
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  const isDirty = changes.length > 0;

  function close(): void {
    setReview(undefined);
    requestAnimationFrame(() => opener?.focus());
  }
  return (
    <Drawer
      title={isDirty ? 'Backtest and save' : 'Backtest'}
      onClose={close}
      footer={isDirty && <SaveForm onSaved={close} />}
    >
      <div className="flex flex-col gap-6">
        {isDirty && (
          <Section title="Changes">
            <div className="max-h-64 overflow-y-auto">
              <ChangeList changes={changes.slice(0, MOST_CHANGES_SHOWN)} total={changes.length} />
            </div>
          </Section>
        )}
        <Backtest rule={rule} />
      </div>
    </Drawer>
  );
}
