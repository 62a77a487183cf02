'use client';

import clsx from 'clsx';
import { ChevronRight, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import type { StepView } from '@/lib/views/session/types';
import { FieldRows } from './field-rows';
import { FieldText } from './field-text';
import { PlanTable } from './plan-table';
import { isSource } from './roles';
import { useSession } from './session-context';

const BOX = 'divide-y overflow-hidden rounded-lg border';

/** Follows a step that is one plain text, which has no path to click. */
export function FollowButton({ step }: { step: StepView }): ReactNode {
  const { select } = useSession();
  const [field] = step.fields;
  if (!field || field.label || !isSource(step.role)) return null;
  return (
    <IconButton
      label="Where did this go?"
      onClick={() => select({ step: step.step, path: field.path })}
      className="-my-0.5 opacity-0 focus-visible:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-100"
    >
      <Route className="size-3.5" />
    </IconButton>
  );
}

function Part({ step, label }: { step: StepView; label: ReactNode }): ReactNode {
  const failed = step.role === 'tool_error';
  return (
    <div
      id={`step-${step.step}`}
      className={clsx(
        'flex @max-md:flex-col gap-x-3 px-3 py-1.5',
        failed ? 'bg-bad/4' : step.role === 'argument' && 'bg-inset',
      )}
    >
      <div
        className={clsx(
          'shrink-0 text-xs leading-6',
          failed ? 'text-bad' : 'text-muted',
          step.kind === 'tool_description' ? '@md:w-36' : '@md:w-18',
        )}
      >
        {label}
      </div>
      <div className="flex min-w-0 flex-1 items-start">
        <div className="min-w-0 flex-1">
          <FieldRows step={step} />
        </div>
        <FollowButton step={step} />
      </div>
    </div>
  );
}

function Descriptions({ steps }: { steps: StepView[] }): ReactNode {
  const { selection, at } = useSession();
  const isWanted = steps.some(({ step, findings }) => step === selection?.step || step === at || findings.length > 0);
  return (
    <details open={isWanted || undefined} className="group/details">
      <summary className="flex list-none items-start gap-1 rounded text-muted hover:text-ink">
        <ChevronRight className="mt-0.75 size-3.5 group-open/details:rotate-90" />
        <span className="flex flex-wrap gap-x-3">
          {steps.map(({ step, tool }) => tool && <RecordedText key={step} mono text={tool} />)}
        </span>
      </summary>
      <div className={clsx(BOX, 'mt-2')}>
        {steps.map((step) => (
          <Part key={step.step} step={step} label={step.tool && <RecordedText mono text={step.tool} />} />
        ))}
      </div>
    </details>
  );
}

function Declared({ step }: { step: StepView }): ReactNode {
  const { select } = useSession();
  return (
    <ul id={`step-${step.step}`} className="flex flex-wrap gap-1.5">
      {step.declared?.map(({ name, source, level, inPrompt }, index) => (
        <li key={step.fields[index]?.path}>
          <button
            type="button"
            title="Where did this go?"
            onClick={() => select({ step: step.step, path: step.fields[index]?.path ?? '' })}
            className={clsx(
              'flex items-center gap-1.5 rounded-md border px-2 py-0.5 text-faint text-xs hover:bg-hover',
              !inPrompt && 'border-dashed',
            )}
          >
            <RecordedText mono text={name} className={inPrompt ? 'text-ink' : undefined} />
            {source && <RecordedText text={source} />}
            {level && <span>· {level}</span>}
            {!inPrompt && <span>· withheld</span>}
          </button>
        </li>
      ))}
      {step.total > step.fields.length && (
        <li className="text-faint text-xs leading-6">and {plural(step.total - step.fields.length, 'more field')}</li>
      )}
    </ul>
  );
}

export function Body({ head, steps }: { head: StepView; steps: StepView[] }): ReactNode {
  if (head.kind === 'tool_description') return <Descriptions steps={steps} />;
  if (head.kind === 'context') return <Declared step={head} />;
  if (head.kind === 'tool_call' || head.kind === 'tool_result' || head.kind === 'document') {
    const labels: Partial<Record<StepView['role'], string>> = {
      argument: 'Arguments',
      tool_result: 'Result',
      tool_error: 'Error',
    };
    return (
      <div className={BOX}>
        {steps.map((step, index) => (
          <Part key={step.step} step={step} label={labels[step.role] ?? `No. ${index + 1}`} />
        ))}
        {head.kind === 'tool_call' && steps.length === 1 && (
          <p className="px-3 py-2 text-faint text-xs">No result was recorded.</p>
        )}
      </div>
    );
  }
  return (
    <div
      id={`step-${head.step}`}
      className={head.kind === 'reply' || head.kind === 'user' ? 'text-base leading-6.5' : 'text-muted'}
    >
      {(head.plan?.rows[0]?.planned ? [] : head.fields).map((field) => (
        <FieldText key={field.path} step={head.step} field={field} />
      ))}
      {head.plan && head.plan.rows.length > 0 && <PlanTable plan={head.plan} />}
    </div>
  );
}
