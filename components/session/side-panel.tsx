'use client';

import clsx from 'clsx';
import { Link2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/code-block';
import { useShortcut } from '@/components/ui/use-shortcut';

interface SidePanelProps {
  title: string;
  pending?: boolean;
  /** Without it the panel is the resting one, which a narrow screen has no room for. */
  onClose?: () => void;
  children: ReactNode;
}

/** Beside the session on a wide screen, and under it on a narrow one. */
export function SidePanel({ title, pending, onClose, children }: SidePanelProps): ReactNode {
  useShortcut('Escape', onClose);
  return (
    <aside
      aria-label={title}
      aria-busy={pending}
      className={clsx(
        'flex shrink-0 flex-col bg-inset/60 max-lg:h-[52%] max-lg:border-t lg:w-[38%] lg:max-w-xl lg:border-l',
        !onClose && 'max-lg:hidden',
      )}
    >
      <header className="flex h-10 shrink-0 items-center gap-1 border-b pr-2 pl-4">
        <h2 className="flex-1 font-semibold">{title}</h2>
        {onClose && (
          <>
            <CopyButton label="Copy link" icon={<Link2 />} text={() => window.location.href} />
            <IconButton label="Close" shortcut="Esc" onClick={onClose}>
              <X />
            </IconButton>
          </>
        )}
      </header>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a panel that holds no control.
        tabIndex={0}
        className={clsx(
          '-outline-offset-2 relative flex min-h-0 flex-1 flex-col gap-5 overflow-y-auto p-4 transition-opacity *:shrink-0',
          pending && 'opacity-50',
        )}
      >
        {children}
      </div>
    </aside>
  );
}
