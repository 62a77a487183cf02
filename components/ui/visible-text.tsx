import type { ReactNode } from 'react';

// Controls, format characters (zero-width, bidirectional, tags), fillers and lone surrogates. Tabs, line ends and
// the selector that colours an emoji are left alone.
const INVISIBLE =
  /((?![\t\n]|\r\n|(?<=\p{Emoji})\uFE0F)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

/**
 * Runs of plain text, with a label in place of each invisible character, which therefore cannot reorder or hide
 * anything. Each run carries its offset, so that a selection in the page maps back to a range.
 */
export function visibleRuns(text: string, offset: number): ReactNode[] {
  const runs: ReactNode[] = [];
  let at = offset;
  // The HTML parser would drop the CR of a CRLF and shift the offsets after it.
  for (const [index, part] of text.split(INVISIBLE).entries()) {
    if (index % 2 === 1) runs.push(<span key={at} data-at={at} data-code={codeOf(part)} />);
    else if (part)
      runs.push(
        <span key={at} data-at={at}>
          {part.replaceAll('\r', ' ')}
        </span>,
      );
    at += part.length;
  }
  return runs;
}

/** A name that a sender chose and that is stored in plain: an agent, a tool, a field. */
export function Name({ children, mono = true }: { children: string; mono?: boolean }): ReactNode {
  return (
    <span
      className={mono ? 'recorded font-mono text-[0.925em] [white-space:inherit]' : 'recorded [white-space:inherit]'}
    >
      {visibleRuns(children, 0)}
    </span>
  );
}
