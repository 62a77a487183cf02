import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

export const CONTROL =
  'rounded-md border border-line-strong bg-raised px-2.5 shadow-xs placeholder:text-faint focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-bad';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, 'h-8 w-full', className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={4} className={clsx(CONTROL, 'w-full py-1.5', className)} {...props} />;
}

export function Checkbox({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input type="checkbox" className={clsx('size-3.5 accent-accent-solid', className)} {...props} />;
}
