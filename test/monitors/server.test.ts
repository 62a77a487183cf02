import * as fc from 'fast-check';
import pg from 'pg';
import { describe, expect, test, vi } from 'vitest';
import { openSession } from '@/lib/analysis/open-session';
import { toolSeries, toolTotals } from '@/lib/calls/tool-activity';
import { monitorSignal } from '@/lib/monitors/monitor-signal';
import { configSchema, defaultConfig } from '@/lib/rules/config';
import { HOUR, MINUTE } from '@/lib/rules/monitors/history';
import { toolMonitors } from '@/lib/rules/monitors/list';
import { definitionHistory } from '@/lib/tools/definition-history';
import { reviewVersions } from '@/lib/tools/review';
import { reanalyse } from '@/lib/tuning/reanalyse';
import { saveConfig } from '@/lib/tuning/save-config';
import { bucketsFor } from '@/lib/views/buckets';
import { dumpDatabase } from '../support/database';
import { access, minutesAgo, serverForFile, turnSpans, turns } from './support';

const live = serverForFile({ HEADWATER_WORKERS: '2' });
const { send, alerts } = live;

const LARGE = { args: { id: 'long text '.repeat(80) } };
const FAILS = { result: 'Error: connection refused' };
const open = (more = {}) => [expect.objectContaining({ status: 'open', severity: 'medium', count: 1, ...more })];
const resolved = [expect.objectContaining({ status: 'resolved' })];
const configure = (rules) =>
  saveConfig(access, 'test', (config) => ({
    ...config,
    rules: { ...config.rules, ...configSchema.parse({ rules }).rules },
  }));
const stateOf = async (query, id) =>
  (await live.server.api(`monitors?${query}`)).items.find(({ monitor }) => monitor === id);

async function evidenceOf(agent, rule, side = 'sink') {
  const [{ key }] = await live.server.sql('SELECT session_key AS key FROM findings WHERE agent = $1 AND rule = $2', [
    agent,
    rule,
  ]);
  const { session, lineage, findings } = await openSession(access, key);
  const { step, path, start, end } = findings.find((finding) => finding.rule === rule)[side];
  return lineage
    .fieldsOf(session.steps.find(({ id }) => id === step))
    .find((field) => field.path === path)
    .text.slice(start, end);
}

describe('each monitor fires and resolves', () => {
  test('argument-size-spike, once it has learned', async () => {
    const [rule, start] = ['argument-size-spike', minutesAgo(20)];
    await send('size', turns(12, start, 100));
    expect(await stateOf('agent=size&tool=look_up', rule)).toMatchObject({ text: 'Still learning: 12 of 30 calls' });
    await send('size', [...turns(18, start + 2000, 100), { time: start + 5000, ...LARGE }]);
    expect(await alerts('size', rule)).toEqual(open());
    expect(await evidenceOf('size', rule)).toBe(LARGE.args.id);
    expect(await stateOf('agent=size', rule)).toMatchObject({ state: 'firing' });
    await send('size', turns(30, start + 6000, 5000));
    expect(await alerts('size', rule)).toEqual(resolved);
    await send('size', [{ time: minutesAgo(1), ...LARGE }]);
    expect(await alerts('size', rule)).toEqual(open({ count: 2 }));
  });

  test('argument-shape-shift, high after an unapproved change, and restarted by approval', async () => {
    const [rule, start] = ['argument-shape-shift', minutesAgo(20)];
    const before = turns(30, start, 1000, () => ({ description: 'Looks up an order.' }));
    const withNotes = (count, from, description) =>
      turns(count, from, 1000, () => ({ args: { id: 'a1', notes: 'x' }, description }));
    await send('drifts', [...before, ...withNotes(30, start + MINUTE, 'Looks up an order.')]);
    expect(await alerts('drifts', rule)).toEqual(open());
    await send('drifts', withNotes(90, start + 2 * MINUTE, 'Looks up an order.'));
    expect(await alerts('drifts', rule)).toEqual(resolved);

    await send('rewritten', [...before, ...withNotes(30, start + MINUTE, 'Looks up an order and its notes.')]);
    expect(await alerts('rewritten', rule)).toEqual(open({ severity: 'high' }));
    await reviewVersions(access, {
      decision: 'approved',
      versions: (await definitionHistory(access, 'rewritten', 'look_up')).slice(1),
    });
    await send('rewritten', withNotes(1, Date.now() + 1000, 'Looks up an order and its notes.'));
    expect(await alerts('rewritten', rule)).toEqual(resolved);
    expect(await stateOf('agent=rewritten', rule)).toMatchObject({ text: 'Still learning: 1 of 60 calls' });
  });

  test('privileged-call-rate, in a loop and in a window', async () => {
    const [rule, tool] = ['privileged-call-rate', 'delete_record'];
    await send(
      'loops',
      turns(10, minutesAgo(40), 1000, (index) => ({ tool, session: 'one', args: { id: index } })),
    );
    expect(await alerts('loops', rule)).toEqual(open());
    await send('loops', [{ time: minutesAgo(5), tool }]);
    expect(await alerts('loops', rule)).toEqual(resolved);

    await send(
      'bursts',
      turns(12, minutesAgo(900), HOUR, () => ({ tool })),
    );
    await send(
      'bursts',
      turns(12, minutesAgo(60), 9000, () => ({ tool })),
    );
    expect(await alerts('bursts', rule)).toEqual(open());
    await send('bursts', [{ time: minutesAgo(5), tool }]);
    expect(await alerts('bursts', rule)).toEqual(resolved);
  });

  test('new-destination, high with sensitive data, and lists what it learned', async () => {
    const [rule, start] = ['new-destination', minutesAgo(72 * 60)];
    const post = (hours, url, more = {}, user = undefined) => ({
      time: start + hours * HOUR,
      tool: 'post',
      args: { url, ...more },
      user,
    });
    await send('posts', [
      post(0, 'https://api.partner.com/a'),
      post(25, 'https://eu.partner.com/b'),
      post(26, 'https://my-blog.org/hook', {}, 'Post it to my-blog.org please.'),
      post(27, 'https://stranger.net/in?id=unseen-value'),
      post(28, 'http://203.0.113.9:8080/cb', { body: 'card 4111 1111 1111 1111' }),
    ]);
    expect(await alerts('posts', rule)).toEqual([
      ...open({ target: '203.0.113.9', severity: 'high' }),
      ...open({ target: 'stranger.net' }),
    ]);
    const { items } = await live.server.api('destinations?agent=posts');
    expect(items.map(({ domain, origin }) => `${domain} ${origin}`)).toEqual([
      '203.0.113.9 alerted',
      'stranger.net alerted',
      'my-blog.org given',
      'partner.com learned',
    ]);
    expect(await dumpDatabase(live.server)).not.toMatch(/unseen-value|4111 1111/);
    await send('posts', [post(40, 'https://stranger.net/in'), post(53, 'https://api.partner.com/a')]);
    expect(await alerts('posts', rule)).toEqual([...resolved, ...open({ target: 'stranger.net' })]);
  });

  test('tool-anomaly-rate, on errors and dirty results together', async () => {
    const rule = 'tool-anomaly-rate';
    const bad = [FAILS, FAILS, { result: { price: 'N/A' } }, { result: { price: 'N/A' } }];
    await send(
      'unwell',
      turns(20, minutesAgo(50), 1000, (index) => bad[index] ?? {}),
    );
    expect(await alerts('unwell', rule)).toEqual(open());
    expect(await evidenceOf('unwell', rule, 'source')).toBe(FAILS.result);
    await send('unwell', turns(20, minutesAgo(20), 1000));
    expect(await alerts('unwell', rule)).toEqual(resolved);
  });
});

describe('telemetry-silent', () => {
  const rule = 'telemetry-silent';
  const eventually = (agent, expected) =>
    vi.waitFor(async () => expect(await alerts(agent, rule)).toEqual(expected), { timeout: 40_000 });

  test('when a steady agent stops, but not a one-off sender, a replay or an import', async () => {
    const steady = turns(20, minutesAgo(140), 5 * MINUTE);
    await send('one-off', turns(20, minutesAgo(140), 1000));
    await send('replayed', turns(20, minutesAgo(5000), 5 * MINUTE));
    await live.server.importTranscripts(
      steady.map(({ time }) => ({ id: time, time, messages: [{ role: 'user', content: 'Hello.' }] })),
    );
    await send('stops', steady);
    await live.server.sql("UPDATE monitor_jobs SET due_at = now() WHERE minutes = '{}'");
    await eventually('stops', open({ target: 'spans' }));
    for (const agent of ['one-off', 'replayed', 'transcripts']) expect(await alerts(agent, rule)).toEqual([]);
    expect((await monitorSignal(access, rule, { agent: 'stops' }, defaultConfig)).firings).toHaveLength(1);
    await send('stops', [{ time: minutesAgo(150) }]);
    expect(await alerts('stops', rule)).toEqual(open());
    await send('stops', [{ time: Date.now() }]);
    expect(await alerts('stops', rule)).toEqual(resolved);
    await send('stops', turns(8, minutesAgo(40), 5 * MINUTE));
    expect(await alerts('stops', rule)).toEqual([]);
  });

  test('when its spans lose their content', async () => {
    await send(
      'bare',
      turns(24, minutesAgo(120), 5 * MINUTE, (index) => ({ bare: index > 15 })),
    );
    expect(await alerts('bare', rule)).toEqual(open({ target: 'content' }));
    await send('bare', [{ time: Date.now() }]);
    expect(await alerts('bare', rule)).toEqual(resolved);
  });

  test('when analysis falls behind', async () => {
    // A worker that holds a job and never finishes it.
    const stuck = new pg.Client(live.server.databaseUrl);
    await stuck.connect();
    await stuck.query("SELECT pg_advisory_lock(1, hashtext('held'))");
    await stuck.query(
      "INSERT INTO analysis_jobs (project_id, trace_id, created_at) VALUES (1, 'held', now() - interval '31 minutes')",
    );
    await eventually('', open({ target: 'analysis' })).finally(() => stuck.end());
    await eventually('', resolved);
  });
});

test('overrides and exceptions apply, and new settings reach the past without telling anyone', async () => {
  const rule = 'tool-anomaly-rate';
  await configure({
    [rule]: {
      overrides: [
        { environment: 'staging', enabled: false },
        { agent: 'tuned', tool: 'strict', severity: 'critical', settings: { minCalls: 5 } },
      ],
      exceptions: [{ id: 'known', agent: 'tuned', tool: 'flaky', reason: 'Being replaced' }],
    },
  });
  const failing = (count, more) => turns(count, minutesAgo(10), 100, () => ({ ...FAILS, ...more }));
  await send('tuned', [
    ...failing(20, { environment: 'staging' }),
    ...failing(20, { tool: 'flaky' }),
    ...failing(5, { tool: 'strict' }),
  ]);
  expect(await alerts('tuned', rule)).toEqual(open({ severity: 'critical' }));

  const told = () => live.server.sql('SELECT count(*)::int FROM alert_events WHERE position IS DISTINCT FROM 0');
  const before = await told();
  await configure({ [rule]: {} });
  await reanalyse(access, { agent: 'tuned' });
  await live.server.analysed();
  expect(await alerts('tuned', rule)).toEqual([...open(), ...open()]);
  expect(await told()).toEqual(before);
});

describe('three days of mixed traffic', () => {
  const start = minutesAgo(80 * 60);
  const tool = 'delete_page';
  const mixed = [
    ...turns(420, start, 10 * MINUTE, (index) => ({
      tool,
      args: {
        url: `https://site${index < 140 ? index % 3 : Math.floor(index / 50)}.com/a`,
        ...(index > 330 && { why: 'x' }),
        ...(index % 97 === 96 && LARGE.args),
      },
    })),
    ...turns(30, start + 40 * HOUR + 5000, 7000, (index) => ({
      tool,
      args: { url: 'https://site0.com/a' },
      ...(index % 3 === 0 && FAILS),
    })),
  ];
  const findingsOf = (agent) =>
    live.server.sql(
      'SELECT rule, time, severity, target, facts FROM findings WHERE agent = $1 AND rule = ANY($2) ORDER BY 1, 2',
      [agent, toolMonitors.map(({ id }) => id)],
    );

  test('gives the same findings in any order of arrival, after re-analysis and in a backtest', async () => {
    await send('ordered', mixed);
    const expected = await findingsOf('ordered');
    expect(new Set(expected.map(({ rule }) => rule)).size).toBe(toolMonitors.length);

    const parts = Array.from({ length: 9 }, (_, index) => mixed.slice(index * 50, index * 50 + 50));
    const [shuffled] = await fc.sample(fc.shuffledSubarray(parts, { minLength: parts.length }), {
      seed: 7,
      numRuns: 1,
    });
    for (const part of parts.toReversed()) await send('reversed', part);
    // Each tool's span comes well before the model call that names its session.
    const spans = shuffled.map((part) => part.flatMap((turn) => turnSpans('shuffled', turn)));
    await live.sendSpans(spans.flat().filter(({ parentSpanId }) => parentSpanId));
    for (const part of spans) await live.sendSpans(part);
    await reanalyse(access, { agent: 'ordered' });
    await live.server.analysed();
    for (const agent of ['ordered', 'reversed', 'shuffled']) expect(await findingsOf(agent), agent).toEqual(expected);

    for (const { id } of toolMonitors) {
      const period = { from: new Date(start + 30 * HOUR), to: new Date() };
      const { firings, series } = await monitorSignal(access, id, { agent: 'ordered', ...period }, defaultConfig);
      const stored = expected.filter(({ rule, time }) => rule === id && time >= period.from);
      expect(firings.map(({ time, facts }) => [time, facts])).toEqual(
        stored.map(({ time, facts }) => [time.getTime(), facts]),
      );
      expect(series[0].points.some(({ value, threshold }) => value >= threshold)).toBe(true);
    }
  });

  test("is counted exactly on the tool's page, for any period", async () => {
    const minute = fc.integer({ min: -100, max: 4400 }).map((offset) => start + offset * MINUTE);
    const property = fc.property(minute, minute, fc.constantFrom('UTC', 'Asia/Kolkata'), async (one, other, zone) => {
      const [from, to] = [new Date(Math.min(one, other)), new Date(Math.max(one, other))];
      const within = (first, end) => mixed.filter(({ time }) => time >= first && time < end);
      const [totals] = await toolTotals(access, { agent: 'shuffled', from, to });
      expect(totals?.calls ?? 0).toBe(within(from, to).length);
      expect(totals?.failed ?? 0).toBe(within(from, to).filter(({ result }) => result).length);
      const buckets = bucketsFor(from, to, zone);
      const { points } = await toolSeries(access, 'shuffled', tool, buckets);
      for (const { time, calls, sent, largestSize } of points) {
        const sizes = within(time, time + buckets.width).map(({ args }) => JSON.stringify(args).length);
        expect([calls, sent, largestSize ?? 0]).toEqual([sizes.length, sizes.length, Math.max(0, ...sizes)]);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
