'use client';

import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { MOST_ROWS } from '@/lib/views/excerpt';
import type { FieldsView, StepView } from '@/lib/views/session/types';
import { FieldText } from './field-text';
import { grow, MoreButton } from './more-button';
import { useSession } from './session-context';

const MORE_ROWS = 100;

/** The fields of a call, a result, a document or a description: path and value, one a row. */
export function FieldRows({ step }: { step: StepView }): ReactNode {
  const { selection, source, at, select, readFields } = useSession();
  const [loaded, setLoaded] = useState<FieldsView & { during: string | undefined }>();
  const chosen = selection?.step === step.step ? selection.path : undefined;
  const wanted = chosen ?? (at === step.step && source?.step === at ? source.path : undefined);
  const isStale =
    loaded && wanted !== undefined && wanted !== loaded.during && !loaded.fields.some(({ path }) => path === wanted);
  const { first, total, fields } = loaded && !isStale ? loaded : step;
  const last = first + fields.length;
  const isArguments = step.role === 'argument';

  async function loadMore(side: 'before' | 'after'): Promise<void> {
    const [start, end] = grow(first, last, side, MORE_ROWS, MOST_ROWS);
    const more = await readFields(step.step, start, end - start);
    if (more) setLoaded({ ...more, during: wanted });
  }

  if (total === 0)
    return <p className="text-faint text-xs leading-6">{isArguments ? 'None recorded' : 'Empty, or not recorded'}</p>;
  return (
    <div className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4 leading-5">
      {first > 0 && (
        <div className="col-span-2 py-0.5">
          <MoreButton load={() => loadMore('before')}>{plural(first, 'earlier field')}</MoreButton>
        </div>
      )}
      {fields.map((field) => (
        <div
          key={field.path}
          className="col-span-2 grid grid-cols-subgrid items-start py-0.5 font-mono text-xs leading-5"
        >
          {field.label && (
            <button
              type="button"
              title={isArguments ? 'Where did this come from?' : 'Where did this go?'}
              onClick={() => select({ step: step.step, path: field.path })}
              className={clsx(
                'rounded-sm text-left hover:text-accent hover:underline',
                field.path === chosen ? 'text-accent' : 'text-faint',
              )}
            >
              <RecordedText text={field.label} />
            </button>
          )}
          <div className={field.label ? undefined : 'col-span-2'}>
            <FieldText
              step={step.step}
              field={(field.path === wanted && step.fields.find(({ path }) => path === wanted)) || field}
              mono
            />
          </div>
        </div>
      ))}
      {last < total && (
        <div className="col-span-2 py-0.5">
          <MoreButton load={() => loadMore('after')}>{plural(total - last, 'more field')}</MoreButton>
        </div>
      )}
    </div>
  );
}
