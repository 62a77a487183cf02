'use client';

import { setNonce } from 'get-nonce';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { TimeZoneProvider } from './time';
import { ToastProvider } from './toast';

// Radix adds styles of its own. Only the document's nonce counts: each refresh is rendered with a new one.
if (typeof document !== 'undefined') setNonce(document.querySelector<HTMLElement>('script[nonce]')?.nonce ?? '');

export function Providers({ zone, children }: { zone: string; children: ReactNode }): ReactNode {
  return (
    <NuqsAdapter>
      <TimeZoneProvider zone={zone}>
        <Tooltip.Provider delayDuration={350}>
          <ToastProvider>{children}</ToastProvider>
        </Tooltip.Provider>
      </TimeZoneProvider>
    </NuqsAdapter>
  );
}
