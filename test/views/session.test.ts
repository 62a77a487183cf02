import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyse } from '@/lib/analysis/analyse';
import { defaultConfig } from '@/lib/rules/config';
import { createMasker } from '@/lib/sensitive/mask';
import { chat } from '@/lib/session/chat';
import { sessionFromTranscript } from '@/lib/session/transcript';
import { excerptOf } from '@/lib/views/excerpt';
import { viewConversation } from '@/lib/views/session/conversation';
import { viewGraph } from '@/lib/views/session/graph';
import { inspect } from '@/lib/views/session/inspection';
import { addressOf, resolve } from '@/lib/views/session/selection';
import { viewSummary } from '@/lib/views/session/summary';
import { placeSpans } from '@/lib/views/session/waterfall';
import { largeResults, manyTurns, refund } from '../browser/conversations';

const view = (session) => ({ ...analyse(session, defaultConfig), mask: createMasker(session, defaultConfig) });
const allFields = ({ session, lineage }) => session.steps.flatMap((step) => lineage.fieldsOf(step));

function selectIn(viewed, text) {
  const step = viewed.session.steps.findLast(
    (candidate) => candidate.kind === 'reply' && candidate.text.includes(text),
  );
  const start = step.text.indexOf(text);
  return inspect(viewed, { step: step.id, start, end: start + text.length });
}

describe('masking', () => {
  const address = 'kim.lee@example.org';
  const session = chat()
    .user(`I am ${address}`)
    .context([{ name: address, source: address }])
    .tool(`lookup ${address}`, { [address]: address }, { [address]: { note: `${'x '.repeat(155)}${address}` } })
    .reply(`I wrote to ${address}.`)
    .session();
  const viewed = view({ ...session, id: address, userId: address, environment: address });

  test('no view shows personal data, be it in a value, a key, a name or an id', () => {
    const panels = allFields(viewed).map((field) => {
      const { lineage, uses } = inspect(viewed, { step: field.step.id, path: addressOf(viewed, field) });
      return lineage ?? uses;
    });
    const shown = JSON.stringify([
      { ...viewSummary(viewed), findings: [] },
      viewConversation(viewed),
      viewGraph(viewed),
      panels,
    ]);
    expect(panels).not.toContain(undefined);
    expect(shown).toContain('k••••••@example.org');
    expect(shown).not.toContain('kim.');
  });

  test('part of a masked value cannot be traced on its own', () => {
    const { lineage } = selectIn(view(chat().user('Is the lee side calm?').reply(`Ask ${address}.`).session()), 'lee');
    expect(lineage.selected.quote.text).toBe('••••••');
    expect(lineage.sources).toEqual([]);
  });
});

test('every field has an address that leads back to it and holds no value', () => {
  const result = '{"a":1,"a":2,"list":[{"n":3}],"ORD-20270102":{"n":4},"4111111111111111":5,"":6}';
  const viewed = view(chat().tool('read', {}, result).session());
  const fields = allFields(viewed).filter(({ step }) => step.kind === 'tool_result');
  const paths = fields.map((field) => addressOf(viewed, field));
  expect(paths).toEqual(expect.arrayContaining(['/a', '@1', '/list/0/n']));
  expect(paths.join()).not.toMatch(/ORD|4111/);
  for (const [index, field] of fields.entries()) {
    expect(resolve(viewed, { step: field.step.id, path: paths[index] }).field).toBe(field);
  }
});

test('a plan and a guard’s decision stand in the conversation', () => {
  const decision = { stage: 'call', outcome: 'blocked', enforced: false, reasons: [{ check: 'suspended' }] };
  const session = chat().user('Tidy up.').plan('read file').tool('remove', {}, 'done').guard(decision).session();
  const steps = viewConversation(view(session)).entries.flat();
  expect(steps.find(({ role }) => role === 'plan').fields[0].excerpt.text).toBe('read file');
  expect(steps.at(-1)).toMatchObject({
    role: 'guard',
    tool: 'remove',
    decision: { outcome: 'blocked', enforced: false },
  });
  expect(steps.at(-1).decision.reasons[0]).toMatch(/suspended/i);
});

test('a chain runs through two tools back to the user', () => {
  const { lineage } = selectIn(view(sessionFromTranscript(refund)), 'Rotterdam Waalhaven');
  expect(lineage.sources[0]).toMatchObject({ tool: 'track_parcel', label: '/last_scan/depot', match: 'exact' });
  expect(lineage.chain.map(({ argument, source }) => [argument.label, source.role])).toEqual([
    ['/tracking_number', 'tool_result'],
    ['/order_number', 'user'],
  ]);
});

test('a page stays small however large the session is, and holds what is selected', () => {
  for (const [transcript, text] of [
    [manyTurns(300), 'REF-53900'],
    [largeResults(5000), 'SKU-104998'],
  ]) {
    const viewed = view(sessionFromTranscript(transcript));
    const { ranges, lineage } = selectIn(viewed, text);
    const page = JSON.stringify([viewConversation(viewed, undefined, ranges), lineage]);
    expect(page.length).toBeLessThan(60_000);
    expect(page).toContain(text);
    expect(JSON.stringify(lineage.sources[0].around)).toContain(text);
  }
});

test('an excerpt holds the start of its focus and splits no character', async () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '字', '😀'), minLength: 1, maxLength: 200, size: 'max' });
  await fc.assert(
    fc.property(texts, fc.nat(), fc.nat(300), fc.integer({ min: 16, max: 80 }), (text, at, length, size) => {
      const start = at % text.length;
      const excerpt = excerptOf(text, size, { start, end: start + length });
      expect(excerpt.text).toBe(text.slice(excerpt.offset, excerpt.offset + excerpt.text.length));
      expect(excerpt.text.isWellFormed() && excerpt.text.length <= size).toBe(true);
      expect(start >= excerpt.offset && start < excerpt.offset + excerpt.text.length).toBe(true);
    }),
    { seed: 1 },
  );
});

test('the waterfall places each span once, whatever its parent', async () => {
  const id = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  const span = fc.record({ spanId: id, parentSpanId: fc.oneof(id, fc.constant('')), start: fc.nat(5), end: fc.nat(9) });
  await fc.assert(
    fc.property(fc.array(span), (spans) => {
      const placed = placeSpans(spans);
      expect(new Set(placed.map((row) => row.span)).size).toBe(spans.length);
      expect(new Set(placed.map((row) => row.id)).size).toBe(spans.length);
    }),
    { seed: 1 },
  );
});
