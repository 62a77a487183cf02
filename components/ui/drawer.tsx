'use client';

import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { CloseButton, SCRIM } from './dialog';

interface DrawerProps {
  title: ReactNode;
  /** Buttons beside the title. */
  actions?: ReactNode;
  footer?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered, because what it shows is normally chosen in the URL. */
export function Drawer({ title, actions, footer, onClose, children }: DrawerProps): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const opener = useRef<Element>(null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={SCRIM} />
        <Radix.Content
          ref={panel}
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            // Focus on the first button would pop up its tooltip, which swallows the first Escape.
            event.preventDefault();
            opener.current = document.activeElement;
            panel.current?.focus();
          }}
          onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
          className="fixed inset-y-0 right-0 z-50 flex w-full max-w-4xl animate-slide-in flex-col border-l bg-surface shadow-float outline-none"
        >
          <header className="flex min-h-12 shrink-0 items-center gap-1 border-b py-2 pr-3 pl-4 sm:pl-6">
            <Radix.Title className="flex min-w-0 flex-1 items-center gap-2 font-medium">{title}</Radix.Title>
            {actions}
            <CloseButton />
          </header>
          <div className="min-h-0 flex-1 overflow-y-auto p-4 sm:p-6">{children}</div>
          {footer && <footer className="flex flex-wrap items-center gap-2 border-t px-4 py-3 sm:px-6">{footer}</footer>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
