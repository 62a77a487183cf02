import { linkText, toLink } from './link-text';
import type { History } from './rank';
import type { Scope } from './sink';
import type { Field, Link } from './types';

const MAX_PIECES = 8;
const MAX_FIELDS = 64;
const MIN_LENGTH = 8;
const FIRST_WORD = /^[\w@.+/=%-]{1,200}(?![\w@.+/=%-])/;

/**
 * Finds values that were cut into pieces over neighbouring arguments, and gives each piece a link to the whole value
 * in place of the links that it had.
 */
export function joinSplitValues(scope: Scope, history: History, all: Field[], links: Link[]): Link[] {
  if (all.length < 2 || all.length > MAX_FIELDS) return links;
  // An argument that is all of some source field is no piece.
  const isComplete = (field: Field): boolean =>
    links.some(
      (link) =>
        link.field === field &&
        link.text === field.text &&
        link.sources.some((source) => source.field.text === field.text),
    );
  const fields = all.filter(
    (field) => !field.isKey && field.type !== 'boolean' && field.type !== 'null' && !isComplete(field),
  );
  let result = links;
  for (let first = 0; first + 1 < fields.length; first++) {
    const pieces = piecesFrom(fields.slice(first, first + MAX_PIECES));
    for (let count = pieces.length; count > 1; count--) {
      const joined = linkJoined(scope, history, pieces.slice(0, count));
      if (joined.length === 0) continue;
      const isReplaced = (link: Link): boolean =>
        joined.some(({ field, start, end }) => field === link.field && start < link.end && link.start < end);
      result = [...result.filter((link) => !isReplaced(link)), ...joined];
      first += count - 1;
      break;
    }
  }
  return result === links
    ? links
    : result.sort((a, b) => all.indexOf(a.field) - all.indexOf(b.field) || a.start - b.start);
}

interface Piece {
  field: Field;
  start: number;
  text: string;
}

/** The last word of the first field, the one-word fields after it, and the first word of the next. */
function piecesFrom([head, ...rest]: Field[]): Piece[] {
  if (!head) return [];
  const start = head.text.lastIndexOf(' ') + 1;
  const tail = head.text.slice(start);
  if (FIRST_WORD.exec(tail)?.[0] !== tail) return [];
  const pieces = [{ field: head, start, text: tail }];
  for (const field of rest) {
    const text = FIRST_WORD.exec(field.text)?.[0];
    if (text) pieces.push({ field, start: 0, text });
    if (text !== field.text) break;
  }
  return pieces;
}

function linkJoined(scope: Scope, history: History, pieces: Piece[]): Link[] {
  const text = pieces.map((piece) => piece.text).join('');
  if (text.length < MIN_LENGTH || !/[\d@]|[A-Z]{2}/.test(text)) return [];
  const [firstCut, lastCut] = [pieces[0]?.text.length ?? 0, text.length - (pieces.at(-1)?.text.length ?? 0)];
  const span = linkText(scope, history, text, true).find(
    ({ start, end }) => start < firstCut && end > lastCut && end - start >= MIN_LENGTH,
  );
  const candidates = span?.candidates.filter(({ isLoose, match }) => !isLoose && match !== 'similar') ?? [];
  if (!span || candidates.length === 0) return [];
  for (const candidate of candidates) candidate.match = 'decoded';
  let offset = 0;
  return pieces.map(({ field, start, text: { length } }) => {
    const [from, to] = [Math.max(span.start - offset, 0), Math.min(span.end - offset, length)];
    offset += length;
    return toLink(field, { start: start + from, end: start + to, candidates });
  });
}
