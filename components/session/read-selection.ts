import type { Selection } from '@/lib/views/session/types';

/** The part of one run of text (see `visibleRuns`) that a DOM range covers, as offsets into the field. */
function covered(run: HTMLElement, range: Range): [number, number] {
  const at = Number(run.dataset.at);
  const text = run.firstChild;
  if (!text) return [at, at];
  const start = range.startContainer === text ? range.startOffset : 0;
  const end = range.endContainer === text ? range.endOffset : (text.textContent?.length ?? 0);
  const chosen = text.textContent?.slice(start, end) ?? '';
  // A double click often takes a space along.
  return [at + end - chosen.trimStart().length, at + start + chosen.trimEnd().length];
}

/** The text that the user has selected inside `root`. If that crosses fields, the part in the first one. */
export function readSelection(root: HTMLElement): Selection | undefined {
  const selected = window.getSelection();
  if (!selected || selected.isCollapsed) return undefined;
  const range = selected.getRangeAt(0);
  for (const field of root.querySelectorAll<HTMLElement>('[data-step][data-path]')) {
    if (!range.intersectsNode(field)) continue;
    const parts = [...field.querySelectorAll<HTMLElement>('[data-at]')]
      .filter((run) => range.intersectsNode(run))
      .map((run) => covered(run, range))
      .filter(([start, end]) => start < end);
    const { step = '', path = '' } = field.dataset;
    if (parts.length > 0) return { step, path, start: parts[0]?.[0], end: parts.at(-1)?.[1] };
  }
  return undefined;
}
