import { afterAll, afterEach, expect, test, vi } from 'vitest';
import type { AlertMessage } from '@/lib/alerts/message';
import { toFailure } from '@/lib/channels/failure';
import { kindById } from '@/lib/channels/kinds/list';
import { parseNetworks } from '@/lib/channels/private-networks';
import { startMailbox, startReceiver } from '../support/receivers';

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
afterAll(() => void [receiver.stop(), mailbox.stop()]);
afterEach(() => void vi.unstubAllEnvs());

const time = new Date().toISOString();
const message: AlertMessage = {
  ...{ id: crypto.randomUUID(), event: 'opened', time, project: 'default' },
  alert: {
    ...{ id: 'a1', rule: 'data-in-link', title: 'A title', severity: 'high', status: 'open', count: 1, assignee: null },
    ...{
      sentence: 'Sent by <!channel>.',
      agent: '<!channel>',
      tool: '',
      target: '',
      firstSeenAt: time,
      lastSeenAt: time,
    },
  },
};

const allow = (networks: string) => vi.stubEnv('HEADWATER_ALLOW_PRIVATE_CHANNELS', networks);
function send(id: string, settings: object) {
  const kind = kindById(id);
  return kind
    .send(kind.settings.parse(settings), message, AbortSignal.timeout(20_000))
    .catch((error) => toFailure(error).message);
}
const mail = (more = {}) =>
  send('email', {
    host: '127.0.0.1',
    port: mailbox.port,
    from: 'hw@example.com',
    to: ['a@example.com'],
    encryption: 'none',
    ...more,
  });

test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
  '%s is refused by default',
  async (host) => {
    allow('');
    expect(await send('slack', { url: `http://${host}:${receiver.port}/refused` })).toContain('private address');
    expect(receiver.at('/refused')).toEqual([]);
  },
);

test('SMTP is refused before it connects', async () => {
  allow('');
  expect(await mail()).toContain('private address');
  expect(await mail({ host: 'localhost' })).toContain('private address');
  expect(mailbox.seen.connections).toBe(0);
});

test.each([
  ['true', 'HTTP 200'],
  ['127.0.0.1', 'HTTP 200'],
  ['10.0.0.0/8, 127.0.0.1/31', 'HTTP 200'],
  ['10.0.0.0/8', 'private address'],
])('the operator allows %s', async (networks, answer) => {
  allow(networks);
  expect(await send('slack', { url: `http://localhost:${receiver.port}/allowed` })).toContain(answer);
});

test('a setting that is no list of networks is told apart', () => {
  expect(['yes', '10.0.0.0/33', 'constructor'].map(parseNetworks)).toEqual([undefined, undefined, undefined]);
});

test('a redirect is not followed', async () => {
  allow('127.0.0.1');
  receiver.answers['/moved'] = (response) => response.writeHead(307, { location: `${receiver.url}/elsewhere` }).end();
  expect(await send('slack', { url: `${receiver.url}/moved` })).toBe('HTTP 307: redirects are not followed');
  expect(receiver.at('/elsewhere')).toEqual([]);
});

test('a name from a trace reaches Slack as plain text only', async () => {
  allow('127.0.0.1');
  await send('slack', { url: `${receiver.url}/slack` });
  const { text, blocks } = receiver.at('/slack')[0].json;
  const texts = blocks.flatMap((block: { text?: object; elements?: object[] }) => block.elements ?? block.text);
  const naming = texts.filter((one: { text: string }) => one.text.includes('<!channel>'));
  expect(naming.map(({ type }: { type: string }) => type)).toEqual(['plain_text', 'plain_text']);
  expect(text).toBe('[high] A title');
});

test('SMTP sends nothing without the encryption that was asked for, or with a wrong password', async () => {
  allow('127.0.0.1');
  const selfSigned = await startMailbox({ disabledCommands: [] });
  expect(await mail({ encryption: 'STARTTLS' })).toContain('No encrypted connection');
  expect(await mail({ encryption: 'STARTTLS', port: selfSigned.port })).toMatch(/No encrypted|connection failed/);
  expect(await mail({ user: 'hw', password: 'wrong' })).toBe('The user name or password was refused (SMTP 535)');
  expect([...mailbox.mails, ...selfSigned.mails]).toEqual([]);
  selfSigned.stop();
});
