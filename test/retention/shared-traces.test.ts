import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import type { StoredTrace } from '@/lib/evidence/load';
import { sessionKeyOf, type Vault } from '@/lib/keys/vault';
import type { Span } from '@/lib/otlp/types';
import { type RemovedSpan, withoutRemoved } from '@/lib/retention/removed-spans';
import { siftTrace } from '@/lib/retention/sift-trace';
import { extractTrace } from '@/lib/session/extract';
import { chatAttributes, span } from '../support/spans';

const traceId = 'f'.repeat(32);
const vault = { digest: (_purpose, value) => createHash('md5').update(value).digest('hex') } as Vault;
const idOf = (index: number) => `${index + 1}`.padStart(16, '0');

const trees = fc
  .array(
    fc.record({
      parent: fc.integer({ min: -1, max: 12 }),
      session: fc.constantFrom('', '', '', 'a', 'b', 'c'),
      isCall: fc.boolean(),
      start: fc.nat(5),
    }),
    { minLength: 1, maxLength: 12 },
  )
  .map((nodes) =>
    nodes.map(({ parent, session, isCall, start }, index) =>
      span(
        { ...(isCall && chatAttributes({ reply: `Reply ${index}` })), ...(session && { 'session.id': session }) },
        { traceId, spanId: idOf(index), parentSpanId: parent < 0 ? '' : idOf(parent), start, end: start + 1 },
      ),
    ),
  );

function stored(spans: Span[], removed: RemovedSpan[]): StoredTrace {
  const read = () => withoutRemoved(vault, traceId, { spans, logs: [] }, removed);
  return { traceId, arrivedAt: new Date(), parts: [], removed, read };
}

it('leaves the other sessions of any trace as they were, in any order of removal, resent or not', async () => {
  await fc.assert(
    fc.property(trees, fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), fc.boolean(), (spans, picks, isResent) => {
      let trace = stored(spans, []);
      let expected = extractTrace(trace.read());
      for (const pick of picks) {
        const gone = expected[pick % expected.length];
        if (!gone) return;
        const key = sessionKeyOf(vault, gone.sessionId);
        const sifted = siftTrace(vault, { trace, fateOf: (one) => (one === key ? 'erased' : undefined) });
        expect(sifted.spanCount).toBe(gone.spanCount);
        trace = stored(isResent ? spans : spans.filter(({ spanId }) => sifted.spanIds.has(spanId)), sifted.removed);
        expected = expected.filter((extract) => extract !== gone);
        expect(extractTrace(trace.read())).toEqual(expected);
      }
    }),
    { seed: 8, numRuns: 500 },
  );
});
