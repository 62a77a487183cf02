import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';

interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  // biome-ignore lint/suspicious/noExplicitAny: each kind of channel has a shape of its own
  json: any;
}

/** Takes posts on loopback. A path with an entry in `answers` is answered by that, and any other with 200. */
export async function startReceiver() {
  const received: Received[] = [];
  const answers: Record<string, (response: ServerResponse) => unknown> = {};
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const path = request.url ?? '';
    received.push({ path, headers: request.headers, body, json: JSON.parse(body) });
    (answers[path] ?? (() => response.end('ok')))(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    answers,
    at: (path: string) => received.filter((request) => request.path === path),
    stop: () => server.close().closeAllConnections(),
  };
}

export async function startMailbox(options: SMTPServerOptions = {}) {
  const mails: { to: string[]; user?: string; text: string }[] = [];
  const seen = { connections: 0 };
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    onConnect(_session, done) {
      seen.connections++;
      done();
    },
    onAuth: ({ username, password }, _session, done) =>
      password === 'mail-password' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope, user }, done) {
      const text = Buffer.concat(await stream.toArray()).toString();
      const unfolded = text.replaceAll('=\r\n', '').replaceAll('=3D', '=');
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), user, text: unfolded });
      done();
    },
    ...options,
  }).on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.server.address() as AddressInfo).port, mails, seen, stop: () => server.close() };
}
