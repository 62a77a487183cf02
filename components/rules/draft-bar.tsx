'use client';

import type { ReactNode } from 'react';
import { Dot } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import { Kbd } from '@/components/ui/kbd';
import { useShortcut } from '@/components/ui/use-shortcut';
import { useDraft } from './draft';
import { Review } from './review';

export function DraftBar(): ReactNode {
  const { changes, discard, review, setReview } = useDraft();
  const isDirty = changes.length > 0;
  useShortcut('s', isDirty && !review ? () => setReview({}) : undefined);
  return (
    <>
      {isDirty && (
        <section
          aria-label="Unsaved changes"
          className="flex shrink-0 items-center gap-2 border-t bg-inset px-4 py-2.5 sm:px-6"
        >
          <Dot tone="accent" />
          <span className="flex-1 font-medium">{plural(changes.length, 'unsaved change')}</span>
          <span className="max-sm:hidden">
            <Kbd>S</Kbd>
          </span>
          <Button variant="primary" onClick={() => setReview({})}>
            Backtest and save
          </Button>
          <Button onClick={discard}>Discard</Button>
        </section>
      )}
      {review && <Review rule={review.rule} />}
    </>
  );
}
