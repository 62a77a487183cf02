import type { ReactNode } from 'react';
import { LoadingState, Skeleton } from '@/components/ui/states';

export default function Loading(): ReactNode {
  return (
    <>
      <div className="flex h-12 shrink-0 items-center border-b px-4 sm:px-6">
        <Skeleton className="h-4 w-28" />
      </div>
      <LoadingState />
    </>
  );
}
