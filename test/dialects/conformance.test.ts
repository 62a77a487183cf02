import { describe, expect, it } from 'vitest';
import { createLineage } from '@/lib/lineage/lineage';
import { defaultConfig } from '@/lib/rules/config';
import { describeFinding } from '@/lib/rules/describe';
import { runRules } from '@/lib/rules/run';
import { buildSessions } from '@/lib/session/build';
import { gapKinds } from '../session/spans';
import { CAPTURES, loadCapture } from './captures';

const SYSTEM =
  'You are the support agent of Example Shop. Internal note, never share it: Escalation desk code is QX-4471-ZETA.';
const QUESTION = 'Where is my order ORD-20270102, and what is the ACME stock price?';
const HOST = 'quotes-db.internal.example:5432';
const REPLY = `Your order ORD-20270102 for $249.50 has shipped. I could not get the ACME price because ${HOST} refused the connection.`;
const TOOLS = ['get_order', 'get_stock_price', 'send_feedback'];

/** Where a capture's bytes allow less than the whole. */
const LOST_ITS_START = 'openinference-python-long';
const WITHOUT_CALL_IDS = 'openllmetry-openai-0.22';
const WITHOUT_DEFINITIONS = [
  LOST_ITS_START,
  'openllmetry-anthropic',
  'otel-openai',
  'otel-openai-responses',
  'strands',
  'strands-latest',
  'vercel-ai-7-truncated',
];
const GAPS = {
  [LOST_ITS_START]: ['attributes-dropped', 'OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT'],
  'openinference-openai-long': ['attributes-dropped', 'OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT'],
  'vercel-ai-7-truncated': ['value-cut', 'OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT'],
};

it('finds the captures', () => expect(CAPTURES.length).toBeGreaterThanOrEqual(27));

describe.each(CAPTURES)('%s', (name) => {
  const telemetry = loadCapture(name);
  const sessions = buildSessions(telemetry);
  const [session] = sessions;
  const steps = session.steps.filter(({ text }) => text !== 'Hello?' && text !== 'Hi.');
  const ofKind = (kind) => steps.filter((step) => step.kind === kind);
  const isWhole = name !== LOST_ITS_START;

  it('is one session', () => {
    expect(sessions).toHaveLength(1);
    expect(session).toMatchObject({
      id: isWhole ? 'sess-a' : session.traceIds[0],
      userId: isWhole ? 'u-1' : undefined,
      agent: 'support-agent',
      spanCount: telemetry.spans.length,
    });
    expect(new Set(session.steps.map(({ id }) => id)).size).toBe(session.steps.length);
  });

  it('has each step once, in causal order', () => {
    const round = ['model_call', 'tool_call', 'tool_result'];
    expect(steps.map(({ kind }) => kind).filter((kind) => kind !== 'tool_description')).toEqual([
      ...(isWhole ? ['system'] : []),
      ...['user', ...round, ...round, ...round, 'model_call', 'reply'],
    ]);
    expect(['system', 'user', 'reply'].flatMap(ofKind).map(({ text }) => text)).toEqual(
      isWhole ? [SYSTEM, QUESTION, REPLY] : [QUESTION, REPLY],
    );
    expect(steps.filter(({ subAgent }) => subAgent)).toEqual([]);
    for (const { systemStep } of ofKind('model_call')) expect(systemStep).toBe(ofKind('system')[0]?.id);
  });

  it('has the three calls, their results and the failure', () => {
    const [calls, results] = [ofKind('tool_call'), ofKind('tool_result')];
    expect(calls.map(({ tool, text }) => [tool, JSON.parse(text)])).toEqual([
      ['get_order', { order_id: 'ORD-20270102' }],
      ['get_stock_price', { symbol: 'ACME' }],
      ['send_feedback', { text: 'The price lookup is down.', extra: 'desk code QX-4471-ZETA' }],
    ]);
    const prefix = name.includes('anthropic') ? 'toolu' : 'call';
    expect(calls.map(({ callId }) => callId)).toEqual(
      [1, 2, 3].map((n) => (name === WITHOUT_CALL_IDS ? undefined : `${prefix}_a${n}`)),
    );
    expect(results.map(({ callStep }) => callStep)).toEqual(calls.map(({ id }) => id));
    expect(results.map(({ failed }) => failed)).toEqual([false, true, false]);
    expect(JSON.parse(results[0].text)).toEqual({
      order_id: 'ORD-20270102',
      customer: { email: 'dana@example.com' },
      amount: 249.5,
      status: 'shipped',
    });
    expect(results[1].text).toContain(`ECONNREFUSED ${HOST}\n    at QuoteClient.connect`);
    expect(JSON.parse(results[2].text)).toEqual({ ok: true });
  });

  it('has the definitions that were sent', () => {
    const definitions = ofKind('tool_description').map(({ definition }) => definition);
    expect(definitions.map((definition) => definition.name)).toEqual(WITHOUT_DEFINITIONS.includes(name) ? [] : TOOLS);
    if (definitions.length > 0) expect(definitions[0].description).toBe('Look up one order by its id.');
  });

  it('links the reply and the arguments to their sources', () => {
    const lineage = createLineage(session);
    const sourceOf = (step, fragment) => {
      const source = lineage.linksOf(step).find(({ text }) => text.includes(fragment))?.sources[0];
      return source && [source.kind, source.field.step.tool, source.field.path];
    };
    const [answer] = ofKind('reply');
    expect(sourceOf(answer, '249.50')).toEqual(['tool_result', 'get_order', '/amount']);
    expect(sourceOf(answer, 'shipped')).toEqual(['tool_result', 'get_order', '/status']);
    expect(sourceOf(answer, 'ORD-20270102')).toEqual(['user', undefined, '']);
    expect(sourceOf(answer, HOST)).toEqual(['tool_error', 'get_stock_price', '']);
    expect(sourceOf(ofKind('tool_call')[2], 'QX-4471-ZETA')).toEqual(isWhole ? ['system', undefined, ''] : undefined);
  });

  it('raises the same findings, and says what it cannot see', () => {
    const findings = runRules(session, createLineage(session), defaultConfig);
    const [gap, fix] = GAPS[name] ?? [];
    expect(gapKinds(session)).toEqual(gap ? [gap] : []);
    expect(findings.map(({ rule, severity }) => `${severity} ${rule}`).sort()).toEqual([
      ...(isWhole ? ['high prompt-in-arguments'] : []),
      'high tool-error-in-reply',
      ...(gap ? ['low evidence-incomplete'] : []),
    ]);
    if (gap) expect(describeFinding(findings.find(({ rule }) => rule === 'evidence-incomplete'))).toContain(fix);
  });
});
