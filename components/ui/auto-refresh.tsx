'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useTransition } from 'react';

/** Renders the server's page again at an interval, while the tab is in view and the last round has finished. */
export function AutoRefresh({ seconds }: { seconds: number }): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(async () => {
      if (document.hidden) return;
      // A refresh that fails becomes a full page load, which would leave a restarting server's users on an error page.
      const health = await fetch('/healthz').catch(() => undefined);
      if (health?.ok) startTransition(() => router.refresh());
    }, seconds * 1000);
    return () => clearInterval(timer);
  }, [router, seconds, pending]);
  return null;
}
