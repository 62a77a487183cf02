import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

interface PageHeaderProps {
  title: ReactNode;
  /** The list that this page belongs to. */
  parent?: { label: string; href: string };
  /** Actions, at the right. */
  children?: ReactNode;
}

export function PageHeader({ title, parent, children }: PageHeaderProps): ReactNode {
  return (
    <header className="flex min-h-12 shrink-0 items-center gap-2 border-b px-4 py-1.5 sm:px-6">
      {parent && (
        <>
          <Link href={parent.href} className="font-medium text-muted hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight className="size-3.5 text-faint" />
        </>
      )}
      <h1 className="min-w-0 flex-1 truncate font-semibold text-base">{title}</h1>
      {children}
    </header>
  );
}

/** The scrolling part of a page of cards or forms. A list page puts `FilterBar` and `DataTable` here instead. */
export function PageBody({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="relative min-h-0 min-w-0 flex-1 overflow-y-auto">
      <div className={clsx('mx-auto flex flex-col gap-4 p-4 sm:p-6', narrow ? 'max-w-4xl' : 'max-w-7xl')}>
        {children}
      </div>
    </div>
  );
}

/** A titled part of a drawer or a side panel. */
export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-2">
      <div className="flex items-center justify-between gap-2 text-xs">
        <h3 className="font-medium text-muted">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Labelled values. Entries without a value are left out. */
export function Properties({ entries }: { entries: Record<string, ReactNode> }): ReactNode {
  const shown = Object.entries(entries).filter(([, value]) => value || value === 0);
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1.5">
      {shown.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className="break-words">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
