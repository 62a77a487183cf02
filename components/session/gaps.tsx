import type { ReactNode } from 'react';
import { plural } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import type { Gap } from '@/lib/session/types';
import type { SummaryView } from '@/lib/views/session/summary';

const GAPS: Record<Gap['kind'], string> = {
  'attributes-dropped': 'lost attributes to the sender’s limit. Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT.',
  'value-cut': 'had values cut short by the sender. Raise or unset OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT.',
  'content-missing': 'came without content. Switch on content capture in the instrumentation.',
  'conflicting-span': 'arrived again with other content. Both versions are kept under Spans.',
};

export function Gaps({ gaps }: Pick<SummaryView, 'gaps'>): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <Notice tone="warn" title="Evidence is incomplete, so sources and findings may be missing">
      <ul className="text-muted">
        {gaps.map(({ kind, count }) => (
          <li key={kind}>
            {plural(count, 'span')} {GAPS[kind]}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
