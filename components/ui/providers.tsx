'use client';

import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { TimeZoneProvider } from './time';
import { ToastProvider } from './toast';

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
