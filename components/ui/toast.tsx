'use client';

import { CircleAlert, CircleCheck } from 'lucide-react';
import { Toast as Radix } from 'radix-ui';
import { createContext, type ReactNode, useCallback, useContext, useRef, useState } from 'react';
import { Button } from './button';

interface ToastOptions {
  failed?: boolean;
  action?: { label: string; run: () => void };
}
type ShowToast = (message: string, options?: ToastOptions) => void;

const ToastContext = createContext<ShowToast>(() => {});

export const useToast = (): ShowToast => useContext(ToastContext);

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toasts, setToasts] = useState<({ id: number; message: string } & ToastOptions)[]>([]);
  const lastId = useRef(0);
  const show = useCallback<ShowToast>((message, options) => {
    const id = ++lastId.current;
    setToasts((shown) => [...shown.slice(-2), { id, message, ...options }]);
  }, []);
  return (
    <Radix.Provider>
      <ToastContext value={show}>{children}</ToastContext>
      {toasts.map(({ id, message, failed, action }) => (
        <Radix.Root
          key={id}
          onOpenChange={() => setToasts((shown) => shown.filter((toast) => toast.id !== id))}
          className="floating pointer-events-auto flex min-h-11 animate-slide-in items-center gap-2 px-3 py-2"
        >
          {failed ? <CircleAlert className="text-bad" /> : <CircleCheck className="text-good" />}
          <Radix.Description className="flex-1">{message}</Radix.Description>
          {action && (
            <Radix.Action altText={action.label} asChild>
              <Button size="sm" onClick={action.run}>
                {action.label}
              </Button>
            </Radix.Action>
          )}
        </Radix.Root>
      ))}
      <Radix.Viewport className="fixed right-4 bottom-4 z-60 flex w-88 max-w-[calc(100vw-2rem)] flex-col gap-2 outline-none" />
    </Radix.Provider>
  );
}
