'use client';

import { X } from 'lucide-react';
import { type ReactNode, startTransition, useOptimistic } from 'react';
import { IconButton } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/input';
import { RecordedText } from '@/components/ui/recorded-text';
import type { IncidentView } from '@/lib/incidents/view-incident';
import { useIncident } from './incident-context';
import { TextForm } from './text-form';

function Fix({ id, text, done }: IncidentView['fixes'][number]): ReactNode {
  const { change, canTriage } = useIncident();
  const [isDone, setDone] = useOptimistic(done);
  const set = (state: string): Promise<unknown> => change('PATCH', `/fixes/${id}`, { state });
  function toggle(): void {
    startTransition(async () => {
      setDone(!isDone);
      await set(isDone ? 'open' : 'done');
    });
  }
  return (
    <li className="flex items-start gap-1">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input. */}
      <label className="flex min-w-0 flex-1 gap-2.5 py-1">
        <Checkbox className="mt-0.75 shrink-0" checked={isDone} disabled={!canTriage} onChange={toggle} />
        <RecordedText text={text} className={isDone ? 'text-faint line-through' : undefined} />
      </label>
      {canTriage && (
        <IconButton label="Remove this fix item" onClick={() => set('removed')}>
          <X className="size-3.5" />
        </IconButton>
      )}
    </li>
  );
}

export function FixList({ fixes }: Pick<IncidentView, 'fixes'>): ReactNode {
  const { change, canTriage } = useIncident();
  return (
    <div className="flex flex-col gap-2">
      {fixes.length === 0 ? (
        <p className="text-muted">Confirming the root cause adds its fix items here.</p>
      ) : (
        <ul>
          {fixes.map((fix) => (
            <Fix key={fix.id} {...fix} />
          ))}
        </ul>
      )}
      {canTriage && (
        <TextForm
          label="Add a fix item"
          maxLength={500}
          actions={{ Add: (text) => change('POST', '/fixes', { text }) }}
        />
      )}
    </div>
  );
}
