import type { Span } from '@/lib/sensitive/views';

export interface JsonBlock extends Span {
  leaves: (Span & { keys: string[] })[];
}

const OPENING = /(?:\[\s{0,40})?\{\s{0,200}["'][^"'\n]{1,100}["'] ?:/g;
const TOKEN = /\s*(?:([{}[\],:])|"((?:[^"\\\n]|\\.){0,20000})"|'((?:[^'\\\n]|\\.){0,20000})'|([\w.+-]+))/y;
const MAX_KEYS = 6;

/** JSON and Python dictionaries that stand in prose. Parsers want a text that is all data, and give no offsets. */
export function jsonBlocks(text: string): JsonBlock[] {
  const blocks: JsonBlock[] = [];
  OPENING.lastIndex = 0;
  for (let opening = OPENING.exec(text); opening; opening = OPENING.exec(text)) {
    const block = readBlock(text, opening.index);
    blocks.push(block);
    OPENING.lastIndex = Math.max(OPENING.lastIndex, block.end);
  }
  return blocks;
}

/** Stops at the closing bracket, or at the first thing that is not JSON. */
function readBlock(text: string, start: number): JsonBlock {
  const block: JsonBlock = { start, end: start, leaves: [] };
  const open: { isObject: boolean; key?: string }[] = [];
  do {
    TOKEN.lastIndex = block.end;
    const token = TOKEN.exec(text);
    if (!token) break;
    const [, mark, double, single, bare] = token;
    const inner = open.at(-1);
    block.end = TOKEN.lastIndex;
    if (mark === '{' || mark === '[') open.push({ isObject: mark === '{' });
    else if (mark === '}' || mark === ']') open.pop();
    else if (mark === ',' && inner) inner.key = undefined;
    else if (!mark && inner) {
      const value = double ?? single ?? bare ?? '';
      const end = block.end - (bare ? 0 : 1);
      if (inner.isObject && inner.key === undefined) inner.key = value.slice(0, 100);
      else {
        const keys = open.slice(0, MAX_KEYS).flatMap(({ key }) => key ?? []);
        block.leaves.push({ start: end - value.length, end, keys });
      }
    }
  } while (open.length > 0);
  return block;
}
