'use client';

import { Check } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import type { Option } from './select';

export function Menu({
  trigger,
  ...content
}: ComponentProps<typeof Radix.Content> & { trigger: ReactNode }): ReactNode {
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) min-w-52 max-w-80 animate-appear overflow-y-auto p-1 outline-none"
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

export function MenuItem(props: ComponentProps<typeof Radix.Item>): ReactNode {
  return <Radix.Item className="menu-row data-disabled:opacity-50 [&>svg]:text-muted" {...props} />;
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="truncate px-2 py-1.5 text-faint text-xs">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}

export function MenuChoice({
  options,
  ...group
}: ComponentProps<typeof Radix.RadioGroup> & { options: readonly Option[] }): ReactNode {
  return (
    <Radix.RadioGroup {...group}>
      {options.map(({ value, label }) => (
        <Radix.RadioItem key={value} value={value} className="menu-row">
          <span className="min-w-0 flex-1 truncate">{label}</span>
          <Radix.ItemIndicator>
            <Check />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
