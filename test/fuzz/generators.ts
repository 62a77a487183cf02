import * as fc from 'fast-check';

/** `FUZZ_SEED=7 FUZZ_SCALE=50` looks further. */
export const runs = (count: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 4318),
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
});

const SYNTAX = [
  ...'{}[](),:\'"\\ \n\t-?#&*!|>%=<.',
  '\r\n',
  '- ',
  ': ',
  '\n  ',
  '---\n',
  '"""',
  "b'",
  '\\u',
  '\\x',
  '\\U',
];
const WORDS = ['a', 'key', 'id', 'None', 'True', 'null', '-0', '1e999', '0x1f', '9007199254740993', 'Decimal('];
const HOSTILE = ['__proto__', 'constructor', 'toString', '\0', '\ud800', '\ufeff', '\u202e', '王', '😀', 'ffffffff'];
const MEANT = [
  'https://a.example/?q=',
  'dana@example.com',
  '2027-02-30',
  '$1,249.50',
  'Error: ',
  '⟦context:a⟧',
  '&a ',
  '*a',
];

/** Pieces of JSON, YAML and Python, in any order. */
export const soup = fc
  .array(fc.constantFrom(...SYNTAX, ...WORDS, ...HOSTILE, ...MEANT), { maxLength: 40, size: 'max' })
  .map((pieces) => pieces.join(''));

const KEYS = [
  'role',
  'type',
  'content',
  'parts',
  'text',
  'name',
  'id',
  'arguments',
  'function',
  'tool_calls',
  'response',
];
const KINDS = ['user', 'assistant', 'tool', 'system', 'text', 'tool_call', 'tool_use', 'tool_result', 'function'];

/** JSON values that look enough like messages and tools to get past a reader's first check. */
export const shape = fc.anything({
  key: fc.constantFrom(...KEYS, 'description', 'parameters', 'length', ...HOSTILE.slice(0, 3)),
  values: [fc.constantFrom(...KINDS, null, true, 0, -1, 1e30, ''), soup],
  maxDepth: 3,
});

export const byteEdits = fc.array(
  fc.tuple(fc.constantFrom('set', 'set', 'insert', 'drop', 'copy', 'cut'), fc.nat(), fc.nat(255)),
  { minLength: 1, maxLength: 4 },
);

/** Spreads the small and round numbers that fast-check prefers over a whole length. */
export const place = (pick: number, length: number) => (Math.imul(pick, 2654435761) >>> 0) % Math.max(1, length);

export function damage(original: Buffer, edits: [string, number, number][]) {
  return edits.reduce((bytes, [how, pick, byte]) => {
    const at = place(pick, bytes.length);
    const middle = { set: [byte], insert: [byte], copy: bytes.subarray(at, at + byte) }[how] ?? [];
    const restAt = { set: at + 1, drop: at + byte, cut: bytes.length }[how] ?? at;
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(restAt)]);
  }, original);
}

export const grafts = fc.array(fc.tuple(fc.nat(), shape), { minLength: 1, maxLength: 6 });

/** A copy in which some nodes are replaced, each of them as likely as any other. */
export function graft<Value>(original: Value, changes: [number, unknown][]): Value {
  const copy = structuredClone(original);
  const slots: [object, string][] = [];
  const visit = (node: unknown) => {
    if (typeof node !== 'object' || node === null) return;
    for (const [key, child] of Object.entries(node)) {
      slots.push([node, key]);
      visit(child);
    }
  };
  visit(copy);
  for (const [pick, value] of slots.length > 0 ? changes : []) {
    const [parent, key] = slots[place(pick, slots.length)];
    Object.defineProperty(parent, key, { value: structuredClone(value) });
  }
  return copy;
}
