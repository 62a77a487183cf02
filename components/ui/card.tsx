import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';

interface CardProps {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  /** Lets a table or a list run to the edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, description, action, flush, className, children }: CardProps): ReactNode {
  return (
    <section aria-label={title} className={clsx('flex min-w-0 flex-col overflow-hidden rounded-lg border', className)}>
      <header className="flex items-center gap-4 px-4 py-3">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {action}
      </header>
      <div className={clsx('flex flex-1 flex-col', flush ? 'border-t' : 'px-4 pb-4')}>{children}</div>
    </section>
  );
}

interface StatProps {
  label: string;
  value: ReactNode;
  detail?: ReactNode;
  href?: string;
}

export function Stat({ label, value, detail, href }: StatProps): ReactNode {
  return (
    <div className={clsx('relative min-w-0 rounded-lg border px-4 py-3', href && 'hover:bg-hover')}>
      <div className="text-muted">
        {href ? (
          <Link href={href} className="after:absolute after:inset-0">
            {label}
          </Link>
        ) : (
          label
        )}
      </div>
      <div className="mt-1 font-semibold text-2xl tabular-nums tracking-tight">{value}</div>
      {detail && <div className="mt-1 flex flex-wrap items-center gap-x-3 text-faint text-xs">{detail}</div>}
    </div>
  );
}
