import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { groupBy } from '@/lib/collections';
import { extractTrace } from '@/lib/session/extract';
import { foldSession } from '@/lib/session/fold';
import { GrowingSession } from '@/lib/session/growing';
import { CAPTURES, loadCapture } from '../dialects/captures';
import { call, model, reply, result, tool, user } from './spans';

const captures = CAPTURES.map(loadCapture);

/** A capture's records, one a batch, moved to a time and to trace ids of their own. */
function batchesOf(capture, nth, minute) {
  const { spans, logs } = structuredClone(capture);
  const shift = minute * 60_000 - Math.min(...spans.map(({ start }) => start));
  for (const record of [...spans, ...logs, ...spans.flatMap(({ events }) => events)]) {
    for (const key of ['start', 'end', 'time']) if (key in record) record[key] += shift;
    if (record.traceId) record.traceId += nth;
  }
  const logsOf = groupBy(logs, ({ spanId }) => spanId);
  return spans.map((span) => ({ spans: [span], logs: logsOf.get(span.spanId) ?? [] }));
}

/** Returns a function that adds a batch, and gives the session as it has grown and as it folds afresh. */
function feeder() {
  const growing = new GrowingSession();
  const [traces, extracts] = [new Map(), new Map()];
  return ({ spans, logs }) => {
    const { traceId } = spans[0];
    const before = traces.get(traceId) ?? { spans: [], logs: [] };
    traces.set(traceId, { spans: [...before.spans, ...spans], logs: [...before.logs, ...logs] });
    const [extract] = extractTrace(traces.get(traceId));
    extracts.set(traceId, extract);
    const restarted = !growing.canTake(extract);
    if (restarted) growing.clear();
    for (const one of restarted ? extracts.values() : [extract]) growing.put(one);
    return { grown: growing.fold(), fresh: foldSession([...extracts.values()]), restarted };
  };
}

it('grows into the session that a fresh fold gives, whatever overlaps or comes late', async () => {
  const placed = fc.tuple(fc.constantFrom(...captures), fc.integer({ min: -2, max: 1 }));
  let restarts = 0;
  await fc.assert(
    fc.property(fc.array(placed, { minLength: 5, maxLength: 8 }), fc.nat(), (parts, late) => {
      const batches = parts.flatMap(([capture, lead], nth) => batchesOf(capture, nth, 100 + nth + lead));
      batches.push(...batches.splice(late % batches.length, 1));
      const feed = feeder();
      for (const batch of batches) {
        const { grown, fresh, restarted } = feed(batch);
        expect(JSON.stringify(grown)).toBe(JSON.stringify(fresh));
        restarts += restarted;
      }
    }),
    { seed: 11, numRuns: 25 },
  );
  expect(restarts).toBeGreaterThan(10);
});

it('keeps the steps of earlier turns as they are, while each call replays the whole chat', () => {
  const feed = feeder();
  const history = [];
  let earlier = [];
  for (let turn = 0; turn < 12; turn++) {
    const options = { trace: `b${turn}` };
    const [made, answer] = [call('find', { n: turn % 2 }, `c${turn}`), reply(`answer ${turn % 3}`)];
    history.push(user('and now?'));
    const spans = [model(history, [made], options), tool('find', { n: turn % 2 }, 'found', options)];
    history.push(made, result('found', `c${turn}`));
    spans.push(model(history, [answer], options));
    history.push(answer);
    const { grown, fresh, restarted } = spans.map((span) => feed({ spans: [span], logs: [] })).at(-1);
    expect([grown, restarted]).toEqual([fresh, false]);
    expect(earlier.filter((step, at) => grown.steps[at] !== step)).toEqual([]);
    earlier = grown.steps;
  }
  expect(earlier).toHaveLength(12 * 6);
});
