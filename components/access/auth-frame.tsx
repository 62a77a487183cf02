import type { ReactNode } from 'react';
import { Logo } from '@/components/shell/logo';

/** The page around a form that stands outside any project. */
export function AuthFrame({
  title,
  description,
  children,
}: {
  title: string;
  description: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center p-4 pb-[12vh]">
      <div className="flex w-full max-w-sm flex-col items-center">
        <Logo className="size-10" />
        <h1 className="mt-5 max-w-full break-words text-center font-semibold text-xl tracking-tight">{title}</h1>
        <p className="mt-1.5 max-w-full text-balance break-words text-center text-muted">{description}</p>
        {children && (
          <div className="mt-6 flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 shadow-xs">{children}</div>
        )}
      </div>
    </main>
  );
}
