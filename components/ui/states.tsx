import clsx from 'clsx';
import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { toneStyle } from './tone';

interface StateProps {
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: StateProps & { icon: LucideIcon }): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center px-4 py-10 text-center">
      <div className="mb-3 rounded-lg border bg-inset p-2.5 text-muted">
        <Icon className="size-5" />
      </div>
      <p className="font-semibold">{title}</p>
      {children && <p className="mt-1 text-balance text-muted">{children}</p>}
      {action && <div className="mt-4 flex gap-2">{action}</div>}
    </div>
  );
}

export function ErrorState(props: StateProps): ReactNode {
  return (
    <div role="alert" className="flex flex-1">
      <EmptyState icon={CircleAlert} {...props} />
    </div>
  );
}

export function Skeleton({ className }: { className: string }): ReactNode {
  return <div className={clsx('animate-pulse rounded bg-hover', className)} />;
}

const WIDTHS = ['w-3/5', 'w-2/5', 'w-1/2', 'w-2/3', 'w-1/3', 'w-3/4'];

export function LoadingState(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-6 p-4 sm:p-6">
      {WIDTHS.map((width) => (
        <div key={width} className="flex gap-4">
          <Skeleton className="h-4 w-16" />
          <Skeleton className={clsx('h-4', width)} />
        </div>
      ))}
    </div>
  );
}

const NOTICE_ICONS = { muted: Info, warn: TriangleAlert, bad: CircleAlert };

export function Notice({
  tone = 'muted',
  title,
  children,
}: {
  tone?: keyof typeof NOTICE_ICONS;
  title?: string;
  children: ReactNode;
}): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'note'}
      style={toneStyle(tone)}
      className="flex gap-2 rounded-md border border-(--tone)/25 bg-(--tone)/6 px-3 py-2"
    >
      <Icon className="mt-0.5 text-(--tone)" />
      <div className="min-w-0 flex-1 break-words">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
    </div>
  );
}
