'use client';

import clsx from 'clsx';
import { getNonce } from 'get-nonce';
import { Check, ChevronDown } from 'lucide-react';
import { Select as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { CONTROL } from './input';

export interface Option {
  /** Never empty. */
  value: string;
  label: ReactNode;
  hint?: string;
}

interface SelectProps extends ComponentProps<typeof Radix.Root> {
  options: readonly Option[];
  placeholder?: string;
  /** Stands before the value, as in "Severity High". */
  prefix?: ReactNode;
  className?: string;
  id?: string;
  'aria-label'?: string;
}

/** With a `name`, it takes part in the form around it. */
export function Select(props: SelectProps): ReactNode {
  const { options, placeholder, prefix, className, id, 'aria-label': label, ...root } = props;
  const chosen = options.find((option) => option.value === root.value);
  return (
    <Radix.Root {...root}>
      <Radix.Trigger id={id} aria-label={label} className={clsx(CONTROL, 'flex h-8 items-center gap-1.5', className)}>
        {prefix && <span className="text-muted">{prefix}</span>}
        <span className="min-w-0 flex-1 truncate text-left">
          <Radix.Value placeholder={placeholder}>{chosen?.label}</Radix.Value>
        </span>
        <ChevronDown className="size-3.5 text-faint" />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          position="popper"
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-select-content-available-height) min-w-(--radix-select-trigger-width) max-w-[min(26rem,92vw)] animate-appear"
        >
          <Radix.Viewport nonce={getNonce()} className="p-1">
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className="menu-row py-1">
                <span className="min-w-0 flex-1 break-words">
                  <Radix.ItemText>{option.label}</Radix.ItemText>
                  {option.hint && <span className="block text-faint text-xs">{option.hint}</span>}
                </span>
                <span className="w-4">
                  <Radix.ItemIndicator>
                    <Check />
                  </Radix.ItemIndicator>
                </span>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
