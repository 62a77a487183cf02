'use client';

import { MessageSquareOff } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { EmptyState } from '@/components/ui/states';
import type { ConversationView } from '@/lib/views/session/conversation';
import { Entry } from './entry';
import { readSelection } from './read-selection';
import { isSame, useSession } from './session-context';
import { TurnPager } from './turn-pager';

const HIGHLIGHT = '.highlight, [aria-current=true]';

/** Scrolls to a step's highlight, or else to the step, unless that is in view already. */
function reveal(scroller: HTMLElement, stepId: string): void {
  const step = document.getElementById(`step-${stepId}`);
  const target = step?.querySelector(HIGHLIGHT) ?? step;
  if (!target) return;
  const { top, bottom } = target.getBoundingClientRect();
  const frame = scroller.getBoundingClientRect();
  if (bottom < frame.top + 8 || top > frame.bottom - 16) scroller.scrollBy({ top: top - frame.top - frame.height / 3 });
}

/** The children stand above the first entry. */
export function Conversation({ view, children }: { view: ConversationView; children?: ReactNode }): ReactNode {
  const { selection, at, select, pending } = useSession();
  const scroller = useRef<HTMLDivElement>(null);

  const traceSelectedText = useEffectEvent((event: Event) => {
    if (event instanceof KeyboardEvent && event.key !== 'Shift') return;
    const chosen = scroller.current && readSelection(scroller.current);
    if (chosen && !isSame(selection, chosen)) select(chosen);
  });
  useEffect(() => {
    // On the document, because a drag often ends outside the text.
    const events = ['mouseup', 'touchend', 'keyup'];
    for (const name of events) document.addEventListener(name, traceSelectedText);
    return () => {
      for (const name of events) document.removeEventListener(name, traceSelectedText);
    };
  }, []);

  const target = at ?? selection?.step;
  // biome-ignore lint/correctness/useExhaustiveDependencies: another page or range moves the target, too.
  useEffect(() => {
    if (!pending && target && scroller.current) reveal(scroller.current, target);
  }, [pending, target, view.index, selection?.path, selection?.start]);

  return (
    <>
      <div key={view.index} ref={scroller} className="@container relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-4xl flex-col gap-5 p-4 sm:p-6">
          {children}
          {view.entries.length === 0 && (
            <EmptyState icon={MessageSquareOff} title="No conversation was recorded">
              These spans hold no messages or tool calls. The Spans tab shows what did arrive.
            </EmptyState>
          )}
          <ol aria-label="Conversation">
            {view.entries.map((steps) => (
              <Entry key={steps[0]?.step} steps={steps} />
            ))}
          </ol>
        </div>
      </div>
      <TurnPager index={view.index} pages={view.pages} />
    </>
  );
}
