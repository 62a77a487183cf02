import { useSyncExternalStore } from 'react';

const subscribe = (): (() => void) => () => {};

/** False until the page's handlers are attached. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
