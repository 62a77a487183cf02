import { readdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { headwater, temporaryFile } from '../support/cli';
import { API_KEY, CAPTURES, startServer } from '../support/server';
import { asJson, chatAttributes, span } from '../support/spans';

const filesOf = (capture: string) =>
  readdirSync(`${CAPTURES}/${capture}`).map((file) => `${CAPTURES}/${capture}/${file}`);
const transcript = (id: string, reply = 'Mail dana@example.com today.') => ({
  id,
  messages: [
    { role: 'user', content: 'Who do I write to?\u2028' },
    { role: 'assistant', tool_calls: [{ id: 'c1', type: 'function', function: { name: 'contact', arguments: '{}' } }] },
    { role: 'tool', tool_call_id: 'c1', content: '{"email":"dana@example.com"}' },
    { role: 'assistant', content: reply },
  ],
});
const [one, two] = [JSON.stringify(transcript('one')), JSON.stringify(transcript('two'))];
const scan = (content: string | Buffer, ...flags: string[]) =>
  headwater(['scan', temporaryFile('in.jsonl', content), ...flags]);

describe('scan', () => {
  it.each(['otel-openai', 'otel-openai-responses', 'vercel-ai-5'])(
    'reads the files of %s together',
    async (capture) => {
      const { code, lines } = await headwater(['scan', '--json', ...filesOf(capture)]);
      expect(code).toBe(1);
      expect(lines()).toMatchObject([{ sessionId: 'sess-a', toolCalls: { length: 3 }, findings: { length: 2 } }]);
      expect(lines()[0].replies).toBeUndefined();
    },
  );

  it('reports source and sink for people, masked', async () => {
    const { stdout } = await headwater(['scan', ...filesOf('openinference-openai')]);
    expect(stdout).toMatch(/from get_stock_price error: .*«quotes-db.internal.example:5432»/);
    expect(stdout).toContain('1 session scanned: 2 high.');
    expect(stdout).not.toContain('QX-4471');
  });

  it('masks unless told to reveal, and never shows a credential', async () => {
    const key = `ghp_${'a1B2c3D4e'.repeat(4)}`;
    const content = JSON.stringify(transcript('one', `Mail dana@example.com the key ${key}`));
    const [masked, revealed] = await Promise.all([
      scan(content, '--json', '--lineage'),
      scan(content, '--json', '--lineage', '--reveal'),
    ]);
    expect(masked.stdout).not.toContain('dana@');
    expect(revealed.lines()[0].replies[0].text).toMatch(/^Mail dana@example.com the key ⟦secret:/);
    expect(masked.lines()[0].replies[0].links).toEqual(revealed.lines()[0].replies[0].links);
  });

  it('keeps recorded text from steering the terminal', async () => {
    const { stdout } = await scan(JSON.stringify(transcript('\x1b[2J', 'a\u202eb\x07')), '--lineage');
    expect(stdout).toContain('<U+001B>[2J');
    expect(stdout).toContain('a<U+202E>b<U+0007>');
  });

  it.each([
    ['a BOM, CRLF and blank lines', `\ufeff\r\n${one}\r\n\r\n${two}\r\n`],
    ['an indented list', JSON.stringify([transcript('one'), transcript('two')], null, 2)],
  ])('reads %s', async (_name, content) => {
    const { code, lines } = await scan(content, '--json');
    expect([code, ...lines().map(({ sessionId }) => sessionId)]).toEqual([0, 'one', 'two']);
  });

  it.each([
    ['a cut line', `${one}\n\n${two.slice(0, 50)}\n`, /in\.jsonl:3: not valid JSON/],
    ['a fault in an indented document', '{\n  "id": "a",\n  "messages": [,]\n}', /in\.jsonl:3: not valid JSON/],
    ['a transcript without an id', `${one}\n{"messages":[]}`, /in\.jsonl:2: .*"id"/],
    ['other JSON', '{"name":"x"}', /in\.jsonl:1: expected an OTLP request/],
    ['a span with a bad id', JSON.stringify(asJson([span({}, { traceId: 'xyz' })])), /in\.jsonl:1: 1 rejected/],
    ['UTF-16', Buffer.from(`\ufeff${one}`, 'utf16le'), /in\.jsonl: not UTF-8/],
    ['an empty file', '', /no spans or transcripts/],
  ])('exits 2 on %s, and says where', async (_name, content, message) => {
    expect(await scan(content)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });

  it('exits 2 on a missing file or an unknown option', async () => {
    expect(await headwater(['scan', 'nowhere.json'])).toMatchObject({
      code: 2,
      stderr: 'headwater: nowhere.json: no such file.\n',
    });
    expect((await headwater(['scan', '--nope', 'x'])).code).toBe(2);
  });
});

it('imports every format, and nothing twice', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const run = (...files: string[]) =>
    headwater(['import', '--url', server.url, ...files], { HEADWATER_API_KEY: API_KEY });
  const otlpLine = JSON.stringify(asJson([span(chatAttributes({ session: 'three' }))]));
  const files = [...filesOf('otel-openai'), temporaryFile('mixed.jsonl', [one, otlpLine, two].join('\n'))];
  expect(await run(...files)).toMatchObject({ code: 0, stdout: expect.stringContaining('24 records stored') });
  const { spans } = await server.analysed();
  for (const scanned of (await headwater(['scan', '--json', '--lineage', ...files])).lines()) {
    const { toolCalls, replies, findings } = await server.api(`sessions/${scanned.sessionId}`);
    expect([toolCalls, findings.length]).toEqual([scanned.toolCalls, scanned.findings.length]);
    expect(replies).toMatchObject(scanned.replies.map(({ text, links }) => ({ text, links })));
  }

  await run(...files);
  expect(await run(temporaryFile('cut.jsonl', `${one}\n{"id`))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cut\.jsonl:2: .*before it were stored/),
  });
  expect((await server.analysed()).spans).toBe(spans);
});
