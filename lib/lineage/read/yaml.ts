import { isAlias, isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { bareType, childPath, type Leaves } from './leaf';
import { addString } from './literal';

/** The parser reads about a megabyte a second. A longer text is matched as plain text, without paths. */
const MAX_LENGTH = 200_000;
const OPENING = /^\s*(?:---\r?\n)?(?:- )?[\p{L}\p{N}_][^\n:]{0,60}:\s|^- /u;
/** A line at the margin that is neither an entry nor an item. */
const PROSE_LINE = /^(?!\s|$|-|['"]|[^\n:]{1,80}:(?:\s|$))/m;
const TOO_DEEP = /(?:[-?] ){64}|[[{]{64}|^ {256}/m;

/**
 * Adds the leaves of a YAML block mapping or sequence. Much prose is also valid YAML, so a single line is refused, and
 * so is a text from which parsing would drop something, such as a comment.
 */
export function readYaml(text: string, leaves: Leaves): boolean {
  if (text.length > MAX_LENGTH || !OPENING.test(text) || !text.trim().includes('\n')) return false;
  if (PROSE_LINE.test(text) || TOO_DEEP.test(text)) return false;
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  if (document.errors.length > 0 || document.comment || document.commentBefore) return false;
  const before = leaves.fields.length;
  if (addNode(document.contents, leaves, '', 0) && leaves.fields.length > before + 1) return true;
  leaves.fields.length = before;
  return false;
}

function addNode(node: unknown, leaves: Leaves, path: string, depth: number): boolean {
  // An alias repeats a value that has its field already.
  if (node === null || isAlias(node)) return true;
  if (!leaves.hasRoomFor(path, depth) || hasComment(node)) return false;
  if (isSeq(node)) return node.items.every((item, index) => addNode(item, leaves, `${path}/${index}`, depth + 1));
  if (isMap(node)) {
    return node.items.every(({ key, value }) => {
      // A key of many words is the start of a sentence.
      if (!isScalar(key) || hasComment(key) || String(key.value).split(' ').length > 5) return false;
      const child = childPath(path, String(key.value));
      leaves.addKey(child, String(key.value));
      return addNode(value, leaves, child, depth + 1);
    });
  }
  if (!isScalar(node)) return false;
  const text = String(node.value ?? '');
  const type = node.type === 'PLAIN' ? bareType(text || 'null') : 'string';
  if (type === 'string') addString(text, leaves, path, depth);
  else leaves.add(path, text, type);
  return true;
}

function hasComment(node: unknown): boolean {
  const { comment, commentBefore } = node as { comment?: string; commentBefore?: string };
  return Boolean(comment || commentBefore);
}
