import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import type { Masked } from '@/lib/sensitive/mask';
import { type Excerpt, excerptOf, type TextRange } from '@/lib/views/excerpt';
import { plural } from './format';
import { type Tone, toneStyle } from './tone';
import { visibleRuns } from './visible-text';

const LONGEST_SHOWN = 20_000;
/** An outline around each line of a passage is noise. */
const LONGEST_OUTLINED = 60;

export interface Mark extends TextRange {
  tone?: Tone;
  /** Draws the range as something other than a highlight. */
  render?: (content: ReactNode) => ReactNode;
}

interface RecordedTextProps extends Omit<ComponentProps<'span'>, 'children'> {
  /** Cut a text that may be long on the server, with `excerptOf`, so that the rest is never sent. */
  text: Masked | Excerpt;
  /** Ranges of the whole text. Where two overlap, the one that starts first wins. */
  marks?: Mark[];
  mono?: boolean;
  /** Draws what was cut off before or after the excerpt. */
  renderCut?: (side: 'before' | 'after', length: number) => ReactNode;
}

function ellipsis(side: 'before' | 'after', length: number): ReactNode {
  return (
    <span className="select-none text-faint" title={`${plural(length, 'more character')} ${side}`}>
      …
    </span>
  );
}

function Marked({ mark, children }: { mark: Mark; children: ReactNode }): ReactNode {
  if (mark.render) return mark.render(children);
  return (
    <mark
      className="highlight"
      data-passage={mark.end - mark.start > LONGEST_OUTLINED || undefined}
      style={toneStyle(mark.tone ?? 'accent')}
    >
      {children}
    </mark>
  );
}

/** Recorded content, verbatim: never markup, with invisible characters made visible. */
export function RecordedText({
  text,
  marks = [],
  mono,
  renderCut = ellipsis,
  className,
  ...props
}: RecordedTextProps): ReactNode {
  const excerpt = typeof text === 'string' ? excerptOf(text, LONGEST_SHOWN, marks[0]) : text;
  const { offset, total } = excerpt;
  const last = offset + excerpt.text.length;
  const runs = (start: number, end: number): ReactNode[] =>
    visibleRuns(excerpt.text.slice(start - offset, end - offset), start);

  const parts: ReactNode[] = [];
  let at = offset;
  for (const mark of marks.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(mark.start, at);
    const end = Math.min(mark.end, last);
    if (start >= end) continue;
    parts.push(
      ...runs(at, start),
      <Marked key={`mark${start}`} mark={mark}>
        {runs(start, end)}
      </Marked>,
    );
    at = end;
  }
  parts.push(...runs(at, last));

  return (
    <span className={clsx('recorded', mono && 'font-mono text-xs leading-5', className)} {...props}>
      {offset > 0 && renderCut('before', offset)}
      {parts}
      {last < total && renderCut('after', total - last)}
    </span>
  );
}
