import { useEffect, useEffectEvent } from 'react';

const TAKES_KEYS =
  'input:not([type=checkbox], [type=radio], [type=range]), textarea, select, [contenteditable], [role=menu], [role=listbox], [role=combobox]';

/** Runs on a bare key, such as `j`, unless the user is typing. Pass no handler to switch it off. */
export function useShortcut(key: string, handler: (() => void) | undefined): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!handler || event.key !== key || event.metaKey || event.ctrlKey || event.altKey) return;
    if (event.defaultPrevented || (event.target instanceof Element && event.target.closest(TAKES_KEYS))) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
}
