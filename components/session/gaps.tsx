import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/states';
import type { SummaryView } from '@/lib/views/session/summary';

export function Gaps({ gaps }: Pick<SummaryView, 'gaps'>): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <Notice tone="warn" title="Evidence is incomplete, so sources and findings may be missing">
      <ul className="text-muted">
        {gaps.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Notice>
  );
}
