import type { Call } from '@/lib/rules/monitors/history';

// This is a stored shape: add to the end of a tuple, and never reorder or renumber.
type Shape = [names: string[], sources: Call['sources'], definition: string];
type Destination = [domain: string, given: number];
type Packed = [offset: number, nth: number, size: number, flags: number, shape: number, to?: Destination[]];
const [FAILED, DIRTY, SENSITIVE] = [1, 2, 4];

/** The calls of one minute as JSON text, with each shape once. */
export function packCalls(calls: Call[], minute: number): string {
  const shapes = new Map<string, number>();
  const packed = calls.map((call): Packed => {
    const shape: Shape = [call.names, call.sources, call.definition];
    const index = shapes.getOrInsertComputed(JSON.stringify(shape), () => shapes.size);
    const flags = +call.failed * FAILED + +call.dirty * DIRTY + +call.sensitive * SENSITIVE;
    const row: Packed = [call.time - minute, call.nth, call.size, flags, index];
    if (call.destinations.length > 0) row[5] = call.destinations.map(({ domain, given }) => [domain, +given]);
    return row;
  });
  return `[[${[...shapes.keys()]}],${JSON.stringify(packed)}]`;
}

export function unpackCalls(text: string, sessionKey: string, minute: number): Call[] {
  const [shapes, calls]: [Shape[], Packed[]] = JSON.parse(text);
  return calls.map(([offset, nth, size, flags, shape, to = []]) => {
    const [names, sources, definition] = shapes[shape] as Shape;
    return {
      time: minute + offset,
      sessionKey,
      nth,
      size,
      names,
      sources,
      definition,
      failed: (flags & FAILED) > 0,
      dirty: (flags & DIRTY) > 0,
      sensitive: (flags & SENSITIVE) > 0,
      destinations: to.map(([domain, given]) => ({ domain, given: given > 0 })),
    };
  });
}
