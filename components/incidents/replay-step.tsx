'use client';

import clsx from 'clsx';
import { Check, Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { RecordedText } from '@/components/ui/recorded-text';
import { Notice } from '@/components/ui/states';
import { useShortcut } from '@/components/ui/use-shortcut';
import type { IncidentView, ReviewView } from '@/lib/incidents/view-incident';
import { TextForm } from './text-form';

type Step = IncidentView['steps'][number];
export type Verdict = ReviewView['verdict'];

function ReviewNote({ review }: { review?: ReviewView }): ReactNode {
  if (!review?.note) return null;
  return (
    <p className="border-accent border-l-2 pl-2.5">
      <span className="font-medium">{review.by}: </span>
      <RecordedText text={review.note} />
    </p>
  );
}

interface ReviewControlsProps {
  /** What the button says. Absent while there is nothing to confirm. */
  confirm?: string;
  /** Confirmed as it stands, so only a note can be added. */
  isSettled: boolean;
  onReview: (verdict: Verdict, note?: string) => Promise<unknown>;
}

export function ReviewControls({ confirm, isSettled, onReview }: ReviewControlsProps): ReactNode {
  const [writing, setWriting] = useState(false);
  useShortcut('c', confirm && !isSettled && !writing ? () => onReview('confirmed') : undefined);
  useShortcut('n', () => setWriting(true));
  if (writing) {
    return (
      <TextForm
        multiline
        label="Note"
        placeholder="What is right instead, or what should the report add? Ctrl+Enter saves a correction."
        maxLength={5000}
        onClose={() => setWriting(false)}
        actions={{
          'Save as correction': (note) => onReview('corrected', note),
          'Confirm with note': (note) => onReview('confirmed', note),
        }}
      />
    );
  }
  return (
    <div className={clsx('flex flex-wrap gap-2', !isSettled && '-my-2 sticky -bottom-3 bg-surface py-2')}>
      {!isSettled && (
        <Button variant="primary" aria-keyshortcuts="c" disabled={!confirm} onClick={() => onReview('confirmed')}>
          {confirm ?? 'Choose a cause'}
          <span aria-hidden className="contents *:border-white/40 *:text-white">
            <Kbd>C</Kbd>
          </span>
        </Button>
      )}
      <Button aria-keyshortcuts="n" onClick={() => setWriting(true)}>
        Correct or add a note
        <span aria-hidden className="contents">
          <Kbd>N</Kbd>
        </span>
      </Button>
    </div>
  );
}

interface ReplayStepProps {
  step: Step;
  number: number;
  isOpen: boolean;
  onOpen: () => void;
  children: ReactNode;
}

export function ReplayStep({ step, number, isOpen, onOpen, children }: ReplayStepProps): ReactNode {
  const { title, question, answer, missing, review } = step;
  const header = useRef<HTMLButtonElement>(null);
  // Keeps the open step in view, and the keyboard with it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a settled cause makes the step grow.
  useEffect(() => {
    if (!isOpen) return;
    header.current?.focus({ preventScroll: true });
    header.current?.closest('li')?.scrollIntoView({ block: 'nearest' });
    header.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen, review?.cause]);
  const isCorrected = review?.verdict === 'corrected';
  return (
    <li
      aria-label={title}
      className={clsx(
        'relative scroll-my-3 rounded-lg border',
        isOpen ? 'border-line-strong shadow-xs' : 'border-transparent hover:bg-hover',
      )}
    >
      <h3>
        <button
          ref={header}
          type="button"
          aria-expanded={isOpen}
          onClick={onOpen}
          className={clsx(
            'flex w-full scroll-mt-3 items-center gap-2.5 rounded-lg px-3 pt-2.5 text-left',
            isOpen ? 'outline-none' : 'after:absolute after:inset-0',
          )}
        >
          <span
            className={clsx(
              'grid size-5 shrink-0 place-items-center rounded-full font-medium text-xs tabular-nums',
              review
                ? isCorrected
                  ? 'bg-warn/15 text-warn'
                  : 'bg-good/15 text-good'
                : isOpen
                  ? 'bg-accent-solid text-white'
                  : 'border border-line-strong text-muted',
            )}
          >
            {review ? isCorrected ? <Pencil className="size-3" /> : <Check className="size-3.5" /> : number}
          </span>
          <span className="shrink-0 font-semibold">{title}</span>
          <span className="min-w-0 flex-1 truncate text-faint">{isOpen && question}</span>
          {review && <span className="shrink-0 text-faint text-xs">{isCorrected ? 'Corrected' : 'Confirmed'}</span>}
        </button>
      </h3>
      <div className="flex flex-col gap-2.5 pt-1 pr-3 pb-3 pl-10.5">
        <RecordedText text={answer} className={isOpen ? undefined : 'line-clamp-2 text-muted'} />
        <ReviewNote review={review} />
        {isOpen && missing && (
          <Notice tone="warn" title="Missing">
            <RecordedText text={missing} />
          </Notice>
        )}
        {isOpen && children}
      </div>
    </li>
  );
}
