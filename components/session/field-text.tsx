'use client';

import { type MouseEvent, type ReactNode, useState } from 'react';
import { plural } from '@/components/ui/format';
import { type Mark, RecordedText } from '@/components/ui/recorded-text';
import { SOURCE_KINDS } from '@/components/ui/source-badge';
import { sourceTone, toneStyle } from '@/components/ui/tone';
import { MOST_CHARACTERS } from '@/lib/views/excerpt';
import type { FieldView, FragmentView, Selection } from '@/lib/views/session/types';
import { grow, MoreButton } from './more-button';
import { roleTone } from './roles';
import { isSame, useSession } from './session-context';

const MORE_CHARACTERS = 10_000;

/** Chromium drops a selection that starts at the edge of an element which the same press focuses. */
function skipFocus({ currentTarget }: MouseEvent): void {
  currentTarget.removeAttribute('tabindex');
  setTimeout(() => currentTarget.setAttribute('tabindex', '0'));
}

function Fragment({
  at,
  kind,
  children,
}: {
  at: Selection;
  kind: FragmentView['kind'];
  children: ReactNode;
}): ReactNode {
  const { selection, select } = useSession();
  return (
    // biome-ignore lint/a11y/useSemanticElements: a real button neither wraps across lines nor lets its text be selected.
    <span
      role="button"
      tabIndex={0}
      title={kind ? `From: ${SOURCE_KINDS[kind].label.toLowerCase()}` : 'Unsourced: made up or computed by the model'}
      aria-current={isSame(selection, at)}
      data-unsourced={kind ? undefined : ''}
      className="fragment"
      style={toneStyle(sourceTone(kind))}
      onMouseDown={skipFocus}
      onClick={() => window.getSelection()?.isCollapsed !== false && select(at)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        select(at);
      }}
    >
      {children}
    </span>
  );
}

/** Fragments give way to a highlight that cuts through them, and keep their other parts. */
function around(fragments: Mark[], highlight: Mark): Mark[] {
  const parts = fragments.flatMap((mark) => [
    { ...mark, end: Math.min(mark.end, highlight.start) },
    { ...mark, start: Math.max(mark.start, highlight.end) },
  ]);
  return [highlight, ...parts.filter(({ start, end }) => start < end)];
}

const holds = ({ excerpt }: FieldView, offset: number): boolean =>
  offset >= excerpt.offset && offset < excerpt.offset + excerpt.text.length;

/** One field of the conversation, with its fragments and the selection. */
export function FieldText({ step, field: given, mono }: { step: string; field: FieldView; mono?: boolean }): ReactNode {
  const { selection, source, at, readText } = useSession();
  const [loaded, setLoaded] = useState<{ field: FieldView; during: number | undefined }>();
  const { path } = given;
  const chosen = selection?.step === step && selection.path === path ? selection : undefined;
  const origin = source?.step === step && source.path === path ? source : undefined;
  // What the user has expanded stays, until the page is asked for a place outside it.
  const wanted = chosen?.start ?? (at === step ? origin?.start : undefined);
  const isStale = loaded && wanted !== undefined && wanted !== loaded.during && !holds(loaded.field, wanted);
  const { excerpt, fragments } = loaded && !isStale ? loaded.field : given;

  let marks: Mark[] = fragments.map(({ start, end, kind }) => ({
    start,
    end,
    render: (content) => (
      <Fragment at={{ step, path, start, end }} kind={kind}>
        {content}
      </Fragment>
    ),
  }));
  if (chosen && !fragments.some(({ start, end }) => start === chosen.start && end === chosen.end)) {
    marks = around(marks, { start: chosen.start ?? 0, end: chosen.end ?? excerpt.total });
  } else if (origin) {
    marks = around(marks, { start: origin.start, end: origin.end, tone: roleTone(origin.role) });
  }

  async function loadMore(side: 'before' | 'after'): Promise<void> {
    const [start, end] = grow(
      excerpt.offset,
      excerpt.offset + excerpt.text.length,
      side,
      MORE_CHARACTERS,
      MOST_CHARACTERS,
    );
    const field = await readText({ step, path, start, end });
    if (field) setLoaded({ field, during: wanted });
  }

  if (excerpt.total === 0) return <span className="text-faint text-xs italic leading-5">empty</span>;
  return (
    <RecordedText
      data-step={step}
      data-path={path}
      text={excerpt}
      marks={marks}
      mono={mono}
      renderCut={(side, length) => (
        <MoreButton load={() => loadMore(side)}>
          {plural(length, side === 'before' ? 'earlier character' : 'more character')}
        </MoreButton>
      )}
    />
  );
}
