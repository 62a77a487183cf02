import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type AlertState, type Input, step } from '@/lib/alerts/state-machine';
import { addToTally, totalOf, trendOf } from '@/lib/alerts/tally';
import { SEVERITIES, type Severity } from '@/lib/rules/types';

const HOUR = 3600_000;
const live = (severity: Severity = 'high', channels = ['pager']): Input => ({
  type: 'live-findings',
  severity,
  channels,
});

function alert() {
  const it = {
    state: { status: 'open', count: 1, dueAt: null, memory: {} } as AlertState,
    now: 0,
    /** Who is told what. */
    on(input: Input, count = it.state.count) {
      const { state, event, latecomers } = step({ ...it.state, count }, input, new Date(it.now));
      it.state = state;
      return [
        ...(event?.channels.map((channel) => `${event.kind}>${channel}`) ?? []),
        ...(latecomers?.channels.map((channel) => `opened>${channel}`) ?? []),
      ];
    },
  };
  return it;
}

test('repeats tell nobody twice, but a graver one does, and so does one routed elsewhere', () => {
  const { on } = alert();
  expect(on(live('medium', ['chat']))).toEqual(['opened>chat']);
  expect(on(live('medium', ['chat']), 500)).toEqual([]);
  expect(on(live('medium', ['chat', 'mail']))).toEqual(['opened>mail']);
  expect(on(live('high'))).toEqual(['escalated>chat', 'escalated>mail', 'escalated>pager']);
  expect(on({ type: 'resolve' })).toEqual(['resolved>chat', 'resolved>mail', 'resolved>pager']);
  expect(on(live('medium', ['chat']))).toEqual(['reopened>chat']);
});

test('an acknowledged alert is heard of at each tenfold', () => {
  const it = alert();
  it.on(live(), 3);
  it.on({ type: 'acknowledge' });
  expect([29, 30, 299, 300].map((count) => it.on(live(), count))).toEqual([[], ['spread>pager'], [], ['spread>pager']]);
  expect(it.state.status).toBe('acknowledged');
});

test('a snooze holds news back until the clock says so', () => {
  const it = alert();
  it.on(live());
  it.on({ type: 'snooze', until: new Date(HOUR) });
  expect([...it.on(live('critical'), 2), ...it.on({ type: 'tick' })]).toEqual([]);
  it.now = HOUR;
  expect(it.on({ type: 'tick' })).toEqual(['woke>pager']);
  it.on({ type: 'snooze', until: new Date(2 * HOUR) });
  it.now = 2 * HOUR;
  expect(it.on({ type: 'tick' })).toEqual([]);
  expect(it.state).toMatchObject({ status: 'open', dueAt: null });
});

test('the past reopens an alert only when it is later than the fix', () => {
  const it = alert();
  it.now = HOUR;
  it.on({ type: 'resolve' });
  it.on({ type: 'quiet-findings', latest: HOUR - 1 });
  expect(it.state.status).toBe('resolved');
  it.on({ type: 'quiet-findings', latest: HOUR + 1 });
  expect(it.state.status).toBe('open');
  expect(it.on(live())).toEqual(['opened>pager']);
});

test.each([
  [0, ['withdrawn>pager']],
  [1, []],
])('an emptied alert that has %i findings a while later', (count, told) => {
  const it = alert();
  it.on(live());
  expect([...it.on({ type: 'emptied' }, 0), ...it.on({ type: 'tick' })]).toEqual([]);
  it.now = HOUR;
  expect(it.on({ type: 'tick' }, count)).toEqual(told);
});

const anyInput = fc.oneof(
  fc
    .tuple(fc.constantFrom(...SEVERITIES), fc.subarray(['a', 'b']))
    .map(([severity, channels]) => live(severity, channels)),
  fc.nat(10).map((hours): Input => ({ type: 'quiet-findings', latest: hours * HOUR })),
  fc.nat(10).map((hours): Input => ({ type: 'snooze', until: new Date(hours * HOUR) })),
  fc
    .constantFrom('emptied', 'tick', 'acknowledge', 'resolve', 'false_positive', 'reopen')
    .map((type): Input => ({ type })),
);

test('whatever happens, a channel hears an end exactly when it heard a beginning', async () => {
  const property = fc.property(fc.array(fc.tuple(anyInput, fc.nat(200)), { maxLength: 30 }), (steps) => {
    const it = alert();
    const triggered = new Set<string>();
    for (const [input, count] of steps) {
      const isSilent = input.type === 'quiet-findings' || it.state.status === 'false_positive';
      const told = it.on(input, count);
      if (isSilent) expect(told).toEqual([]);
      for (const [kind, channel] of told.map((message) => message.split('>'))) {
        if (/resolved|false_positive|withdrawn/.test(kind)) expect(triggered.delete(channel)).toBe(true);
        else triggered.add(channel);
      }
      if (/resolved|false_positive/.test(it.state.status)) expect(triggered.size).toBe(0);
      it.now += HOUR / 2;
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
});

test('a tally follows findings that come and go', () => {
  const now = new Date(1000 * HOUR);
  const change = (severity: Severity, hoursAgo: number, count: number) => ({
    severity,
    count,
    time: new Date(+now - hoursAgo * HOUR),
  });
  const tally = addToTally({}, [change('low', 0, 2), change('critical', 6, 1), change('low', 500, 4)], now);
  expect(totalOf(tally)).toEqual({ count: 7, severity: 'critical' });
  expect(trendOf(tally, now).slice(-3)).toEqual([0, 1, 2]);
  expect(totalOf(addToTally(tally, [change('critical', 6, -1)], now))).toEqual({ count: 6, severity: 'low' });
});
