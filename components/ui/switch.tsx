'use client';

import { Switch as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

export function Switch(props: ComponentProps<typeof Radix.Root>): ReactNode {
  return (
    <Radix.Root
      className="inline-flex h-4.5 w-8 shrink-0 items-center rounded-full bg-line-strong p-0.5 transition-colors disabled:opacity-50 data-[state=checked]:bg-accent-solid"
      {...props}
    >
      <Radix.Thumb className="size-3.5 rounded-full bg-white shadow-xs transition-transform data-[state=checked]:translate-x-3.5" />
    </Radix.Root>
  );
}
