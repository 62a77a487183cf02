import { ScanSearch } from 'lucide-react';
import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { searchPath } from '@/lib/search/paths';
import type { Selection } from '@/lib/views/session/types';

/** For a session's page: searches every session for the selected value. */
export function WhereElse({ selection: { step, path, start, end } }: { selection: Selection }): ReactNode {
  const { project, key } = useParams<{ project: string; key: string }>();
  return (
    <ButtonLink
      size="sm"
      className="mt-1.5 self-start"
      prefetch={false}
      href={searchPath(project, key, { step, path, start, end })}
    >
      <ScanSearch className="size-3.5" />
      Where else did this go?
      <span className="font-normal text-faint">All sessions</span>
    </ButtonLink>
  );
}
