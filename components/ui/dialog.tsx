'use client';

import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from './button';

export const SCRIM = 'fixed inset-0 z-40 animate-appear bg-scrim';

export function CloseButton(): ReactNode {
  return (
    <Radix.Close asChild>
      <Button variant="ghost" size="icon" aria-label="Close">
        <X />
      </Button>
    </Radix.Close>
  );
}

interface DialogProps extends ComponentProps<typeof Radix.Root> {
  title: string;
  description: ReactNode;
  /** The button that opens it. Leave it out to drive the dialog with `open`. */
  trigger?: ReactNode;
}

export function Dialog({ title, description, trigger, children, ...root }: DialogProps): ReactNode {
  const opener = useRef<Element>(null);
  // Radix gives the focus back only to a trigger. Whoever has placed it meanwhile knows better.
  function restoreFocus(): void {
    if (document.activeElement === document.body && opener.current instanceof HTMLElement) opener.current.focus();
  }
  return (
    <Radix.Root {...root}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        {/* As high as a drawer, which it covers when opened from one. */}
        <Radix.Overlay className={`${SCRIM} z-50!`} />
        <Radix.Content
          onOpenAutoFocus={() => {
            opener.current = document.activeElement;
          }}
          onCloseAutoFocus={restoreFocus}
          className="floating fixed inset-x-3 top-[12vh] mx-auto max-h-[80vh] max-w-lg animate-appear overflow-y-auto p-5"
        >
          <Radix.Title className="pr-8 font-semibold text-base">{title}</Radix.Title>
          <Radix.Description className="mt-1 mb-4 text-muted">{description}</Radix.Description>
          {children}
          <div className="absolute top-3.5 right-3.5">
            <CloseButton />
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The last row of a dialog: a button that closes it, then the children. */
export function DialogFooter({ close = 'Cancel', children }: { close?: string; children?: ReactNode }): ReactNode {
  return (
    <div className="flex justify-end gap-2 pt-1">
      <Radix.Close asChild>
        <Button>{close}</Button>
      </Radix.Close>
      {children}
    </div>
  );
}
