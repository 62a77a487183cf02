import { visible } from '@/lib/sensitive/visible';

/** ASCII that Markdown gives no meaning inside a word. Any other mark can open emphasis, HTML, an entity or a link. */
const INERT = /^(?:[A-Za-z0-9',%-]|[^\0-\x7f])*$|^[\d.:]+$/;
const CLOSING = '.,;:?)';

/** A code span, which no renderer looks into. */
export function code(text: string): string {
  const shown = visible(text);
  const longestRun = (shown.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const pad = longestRun > 0 || shown === '' ? ' ' : '';
  return fence + pad + shown + pad + fence;
}

/**
 * One line of running text. Words that could mean anything to a renderer become code spans: escapes would not do,
 * since renderers still make links of escaped addresses.
 */
export function prose(text: string): string {
  return visible(text.replace(/[\t\r\n]/g, ' ')).replace(/[^ ]+/g, (word) => {
    const start = word.startsWith('(') ? 1 : 0;
    let end = word.length;
    while (end > start && CLOSING.includes(word.charAt(end - 1))) end--;
    const core = word.slice(start, end);
    return INERT.test(core) ? word : word.slice(0, start) + code(core) + word.slice(end);
  });
}
