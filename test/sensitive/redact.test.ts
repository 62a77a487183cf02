import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRedactor, mayHoldCredential, redactCredentials } from '@/lib/sensitive/redact';
import { redactSession } from '@/lib/sensitive/redact-session';
import { chat } from '@/lib/session/chat';

const digest = (secret) => createHash('sha256').update(secret).digest('hex').slice(0, 16);
const redact = (text) => redactCredentials(text, digest);
const marker = (kind, secret) => `⟦secret:${kind}:${digest(secret)}⟧`;
const options = { seed: 7, numRuns: 1500 };

// Made at run time, so that no scanner takes this file for a leak.
const noise = (length, salt = '') =>
  createHash('shake256', { outputLength: length * 2 })
    .update(salt)
    .digest('base64')
    .replace(/\W/g, '')
    .slice(0, length);
const hex = (length) => Buffer.from(noise(length)).toString('hex').slice(0, length);
const json64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

const KEYS = {
  'aws-key': `AKIA${noise(16).toUpperCase()}`,
  'alibaba-key': `LTAI${noise(20)}`,
  'google-key': `ya29.${noise(60)}`,
  'github-token': `ghp_${noise(36)}`,
  'gitlab-token': `glpat-${noise(20)}`,
  'slack-token': `xoxb-1234567890-${noise(24)}`,
  'stripe-key': `sk_live_${noise(24)}`,
  'anthropic-key': `sk-ant-api03-${noise(40)}_${noise(40)}`,
  'openai-key': `sk-proj-${noise(48)}`,
  'sendgrid-key': `SG.${noise(22)}.${noise(43)}`,
  'twilio-key': `SK${hex(32)}`,
  'npm-token': `npm_${noise(36)}`,
  'vault-token': `hvs.${noise(24)}`,
  'headwater-key': `hw_${noise(40)}`,
  jwt: `${json64({ alg: 'HS256' })}.${json64({ sub: '1234567' })}.${noise(43)}`,
};
const PASSWORD = 'Tr4in!yard7';
const TOKEN = `${noise(18)}/${noise(12, 'b')}+q`;
const PEM_BODY = `${noise(63)}/\n${noise(64, 'b')}\nAb==`;
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

/** The text, the part of it that goes, and its marker. */
const CASES = [
  ...Object.entries(KEYS).map(([kind, key]) => [key, key, marker(kind, key)]),
  ...[
    `password=${PASSWORD}`,
    `DB_PASS = "${PASSWORD}"`,
    `{'passwd': '${PASSWORD}'}`,
    `Server=db;Pwd=${PASSWORD};Port=1`,
    `postgres://app:${PASSWORD}@db:5432/shop`,
    `redis://:${PASSWORD}@cache`,
    `<password>${PASSWORD}</password>`,
    `**Password:** ${PASSWORD}`,
    `my password is ${PASSWORD}.`,
    `数据库密码：${PASSWORD}，请保密`,
    `/login?password=${PASSWORD}&next=home`,
  ].map((text) => [text, PASSWORD, marker('password', PASSWORD)]),
  ...[`Authorization: Bearer ${TOKEN}`, `{"x-api-key":"${TOKEN}"}`, `aws_secret_access_key = ${TOKEN}`].map((text) => [
    text,
    TOKEN,
    marker('token', TOKEN),
  ]),
  [`Authorization: Basic ${btoa(`app:${PASSWORD}`)}`, btoa(`app:${PASSWORD}`), marker('password', PASSWORD)],
  ['{"password":"a\\"b7&Kq-22"}', 'a\\"b7&Kq-22', marker('password', 'a"b7&Kq-22')],
  ['mysql://app:p%40ss-w0rd@db', 'p%40ss-w0rd', marker('password', 'p@ss-w0rd')],
  ...[`${pem('BEGIN')}\n${PEM_BODY}\n${pem('END')}`].map((text) => [
    text,
    text,
    marker('private-key', PEM_BODY.replaceAll('\n', '')),
  ]),
];

const nest = (text, depth) => (depth === 0 ? text : nest(JSON.stringify({ content: text }), depth - 1));
const unnest = (text, depth) => (depth === 0 ? text : unnest(JSON.parse(text).content, depth - 1));
const asciiOnly = (json) =>
  json.replace(/[^ -~]|[=+]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

describe.each(CASES)('%s', (text, secret, expected) => {
  test('gives one marker at every depth of escaping, right after an escape', () => {
    for (const depth of [0, 1, 2, 3]) {
      const redacted = redact(nest(`one\n${text}\ntwo`, depth));
      expect(unnest(redacted, depth)).toBe(`one\n${text.replace(secret, expected)}\ntwo`);
      expect(redact(redacted)).toBe(redacted);
    }
  });

  test('gives the same marker when slashes, signs and non-ASCII are escaped too', () => {
    expect(unnest(redact(asciiOnly(nest(text, 1)).replaceAll('/', '\\/')), 1)).toBe(text.replace(secret, expected));
  });
});

test.each(Object.entries(KEYS))('an encoded %s gets the marker of the plain one', (kind, key) => {
  for (const lead of ['', 'a ', 'my ', 'the ']) {
    const bytes = Buffer.from(lead + key);
    const percent = [...bytes].map((byte) => `%${byte.toString(16)}`).join('');
    for (const encoded of [bytes.toString('base64'), bytes.toString('base64url'), bytes.toString('hex'), percent]) {
      expect(redact(`https://a.example/p/${encoded}`)).toContain(marker(kind, key));
    }
  }
  expect(redact(`x ${encodeURIComponent(btoa(key))} y`)).toBe(`x ${marker(kind, key)} y`);
});

test.each([
  'password: string',
  '{"password":{"type":"string","description":"The new password"}}',
  '{"password": 12345678, "token": null, "max_tokens": 4096}',
  'password = os.environ["DB_PASSWORD"]',
  'password=$DB_PASSWORD api_key=<your-api-key> secret=********',
  'The password is incorrect. Password: required',
  `{"next_page_token":"${noise(32)}"}`,
  'The secret is AB-1234-BLUEJAY',
  `sk-${'x'.repeat(40)} and task-${noise(30)}`,
  'https://shop.example:8443/a?mail=dana@shop.example',
  `commit ${hex(40)}`,
  'token=https://login.example/v2',
  'the bearer of-bad-news',
])('leaves %s alone', (text) => {
  expect(redact(text)).toBe(text);
});

test('a labelled password is replaced where it stands bare or encoded in the texts beside it', () => {
  const redactBeside = createRedactor([`password: ${PASSWORD}`], digest);
  const expected = marker('password', PASSWORD);
  expect(redactBeside(`Use\\n${PASSWORD} or ${btoa(PASSWORD)}`)).toBe(`Use\\n${expected} or ${expected}`);
  const session = chat().system(`password: ${PASSWORD}`).offers('t', KEYS.jwt).reply(`Try ${PASSWORD}`).session();
  expect(JSON.stringify(redactSession(session, digest))).not.toMatch(/Tr4in|eyJ/);
});

test('a run of many megabytes neither overflows the stack nor hides a key beside it', () => {
  const run = noise(60).repeat(150_000);
  expect(redact(`${run} ${KEYS.jwt} sk-${run}`)).toBe(
    `${run} ${marker('jwt', KEYS.jwt)} ${marker('openai-key', `sk-${run}`)}`,
  );
});

const fragment = fc.oneof(
  fc.constantFrom(...CASES.map(([text]) => text)),
  fc.constantFrom(
    'password',
    'token',
    '=',
    ':',
    '"',
    "'",
    '\\',
    '\n',
    ' ',
    ',',
    '%',
    '@',
    '://',
    PASSWORD,
    '密码',
    ' is ',
  ),
  fc.string({ maxLength: 8 }),
);
const mixed = fc.array(fragment, { maxLength: 6 }).map((parts) => parts.join(''));

test('JSON stays valid', async () => {
  const value = fc.dictionary(mixed, fc.oneof(mixed, fc.integer(), fc.array(mixed, { maxLength: 2 })), { maxKeys: 3 });
  await fc.assert(
    fc.property(value, (object) => {
      expect(() => JSON.parse(redact(JSON.stringify(object)))).not.toThrow();
    }),
    { ...options, examples: [[{ password: 'Tr4in!\\', next: 'x' }]] },
  );
});

test('redacting again changes nothing', async () => {
  await fc.assert(
    fc.property(mixed, (text) => {
      expect(redact(redact(text))).toBe(redact(text));
    }),
    options,
  );
});

test('the pre-filter passes every text that redaction changes, as bytes among other bytes', async () => {
  const encode = fc.constantFrom(
    (text) => text,
    (text) => JSON.stringify(text),
    (text) => asciiOnly(JSON.stringify(text)),
    (text) => encodeURIComponent(text),
    (text) => Buffer.from(text).toString('base64'),
    (text) => Buffer.from(text).toString('hex'),
  );
  const bytes = fc.uint8Array({ maxLength: 3 });
  await fc.assert(
    fc.property(mixed, encode, bytes, bytes, (plain, encoder, before, after) => {
      const text = encoder(plain);
      fc.pre(redact(text) !== text);
      expect(mayHoldCredential(Buffer.concat([before, Buffer.from(text), after]).toString('latin1'))).toBe(true);
    }),
    options,
  );
});

test('the pre-filter passes a key after any length byte', () => {
  for (const [text] of CASES) {
    for (const form of [text, ...(text.length > 24 && /^[ -~]*$/.test(text) ? [btoa(text)] : [])]) {
      const raw = Buffer.from(form).toString('latin1');
      const missed = Array.from({ length: 128 }, (_, byte) => `\n${String.fromCharCode(byte)}${raw}J`).filter(
        (one) => !mayHoldCredential(one),
      );
      expect(missed).toEqual([]);
    }
  }
});
