'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/states';

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <div className="flex h-dvh max-h-full">
      <ErrorState title="This page could not be loaded" action={<Button onClick={() => retry()}>Try again</Button>}>
        The server or its database did not answer as expected.
      </ErrorState>
    </div>
  );
}
