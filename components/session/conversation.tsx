'use client';

import { MessageSquareOff } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { EmptyState } from '@/components/ui/states';
import type { ConversationView } from '@/lib/views/session/conversation';
import { Entry } from './entry';
import { useSession } from './session-context';
import { TurnPager } from './turn-pager';
import { highlightIn, useTextSelection } from './use-text-selection';

/** Scrolls to a step's highlight, or else to the step, unless that is in view already. */
function reveal(scroller: HTMLElement, stepId: string): void {
  const target = highlightIn(stepId) ?? document.getElementById(`step-${stepId}`);
  if (!target) return;
  const { top, bottom } = target.getBoundingClientRect();
  const frame = scroller.getBoundingClientRect();
  if (bottom < frame.top + 8 || top > frame.bottom - 16) scroller.scrollBy({ top: top - frame.top - frame.height / 3 });
}

/** The children stand above the first entry. */
export function Conversation({ view, children }: { view: ConversationView; children?: ReactNode }): ReactNode {
  const { selection, at, pending } = useSession();
  const scroller = useRef<HTMLDivElement>(null);
  useTextSelection(scroller);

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
