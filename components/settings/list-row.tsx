import type { ReactNode } from 'react';

/** A row of a list in a flush card. The children stand at its right. */
export function ListRow({
  title,
  note,
  children,
}: {
  title: ReactNode;
  note: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-center gap-3 border-b px-4 py-2.5 last:border-0">
      <div className="min-w-0 flex-1">
        <div className="truncate font-medium">{title}</div>
        <div className="truncate text-muted text-xs">{note}</div>
      </div>
      {children}
    </li>
  );
}
