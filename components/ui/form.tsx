'use client';

import { unstable_rethrow } from 'next/navigation';
import { Slot } from 'radix-ui';
import { type ComponentProps, createContext, type ReactNode, useContext, useId, useState, useTransition } from 'react';
import type { FormResult } from '@/lib/views/form';
import { Button } from './button';
import { Notice } from './states';
import { useToast } from './toast';
import { useHydrated } from './use-hydrated';

const FormContext = createContext<{ pending: boolean; fields?: Record<string, string> }>({ pending: false });

interface FormProps<Data> {
  /** A server action that returns `handleForm(…)`. Give it other arguments with `action.bind(null, project)`. */
  action: (form: FormData) => Promise<FormResult<Data>>;
  /** A toast for when it worked. */
  success?: string;
  onDone?: (data: Data) => void;
  className?: string;
  children: ReactNode;
}

/** Shows errors beside their fields and, unlike a bare form action, keeps what the user typed. */
export function Form<Data>({
  action,
  success,
  onDone,
  className = 'flex flex-col gap-4',
  children,
}: FormProps<Data>): ReactNode {
  const [failure, setFailure] = useState<{ message?: string; fields?: Record<string, string> }>({});
  const [pending, startTransition] = useTransition();
  const toast = useToast();

  async function submit(form: FormData): Promise<void> {
    const result = await action(form).catch((error: unknown): FormResult<Data> => {
      unstable_rethrow(error);
      return { ok: false, message: 'The server could not do that. Try again.' };
    });
    setFailure(result.ok ? {} : result);
    if (!result.ok) return;
    if (success) toast(success);
    onDone?.(result.data);
  }

  return (
    <form
      method="post"
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget, event.nativeEvent.submitter);
        startTransition(() => submit(form));
      }}
    >
      {failure.message && <Notice tone="bad">{failure.message}</Notice>}
      <FormContext value={{ pending, fields: failure.fields }}>{children}</FormContext>
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: ReactNode;
  /** One control. It is given the name, and tied to the label, hint and error. */
  children: ReactNode;
}

export function Field({ name, label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  const error = useContext(FormContext).fields?.[name];
  const note = error ?? hint;
  const control = { id, name, 'aria-invalid': Boolean(error), 'aria-describedby': note ? `${id}-note` : undefined };
  return (
    <div className="flex flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <Slot.Root {...control}>{children}</Slot.Root>
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={error ? 'text-bad text-xs' : 'text-faint text-xs'}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Submit({ disabled, ...props }: ComponentProps<typeof Button>): ReactNode {
  const { pending } = useContext(FormContext);
  const hydrated = useHydrated();
  return <Button type="submit" variant="primary" busy={pending} disabled={disabled || !hydrated} {...props} />;
}
