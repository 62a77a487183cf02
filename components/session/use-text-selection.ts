import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import type { Selection } from '@/lib/views/session/types';
import { readSelection } from './read-selection';
import { isSame, useSession } from './session-context';

const ENDS_OF_A_SELECTION = ['mouseup', 'touchend', 'keyup'];

export function highlightIn(stepId: string): Element | undefined {
  return document.getElementById(`step-${stepId}`)?.querySelector('.highlight, [aria-current=true]') ?? undefined;
}

/** Makes the text that the user selects inside `root` the session's selection. */
export function useTextSelection(root: RefObject<HTMLElement | null>): void {
  const { selection, select } = useSession();
  const lastRead = useRef<Selection>(undefined);

  const read = useEffectEvent(() => {
    const chosen = root.current ? readSelection(root.current) : undefined;
    const isNew = chosen && !isSame(lastRead.current, chosen) && !isSame(selection, chosen);
    lastRead.current = chosen;
    if (isNew) select(chosen);
  });

  useEffect(() => {
    function onEnd(event: Event): void {
      // After the click that ends a drag, which must still see the selection and so leave its fragment alone.
      if (!(event instanceof KeyboardEvent) || event.key === 'Shift') setTimeout(read);
    }
    // On the document, because a drag often ends outside the text.
    for (const name of ENDS_OF_A_SELECTION) document.addEventListener(name, onEnd);
    return () => {
      for (const name of ENDS_OF_A_SELECTION) document.removeEventListener(name, onEnd);
    };
  }, []);

  // Drawing the highlight replaces the selected nodes. Selecting it again keeps the text ready to copy.
  const { step, path, start, end } = selection ?? {};
  useEffect(() => {
    if (!lastRead.current) return;
    const highlight = step && isSame(lastRead.current, { step, path: path ?? '', start, end }) && highlightIn(step);
    if (highlight) window.getSelection()?.selectAllChildren(highlight);
    else window.getSelection()?.removeAllRanges();
  }, [step, path, start, end]);
}
