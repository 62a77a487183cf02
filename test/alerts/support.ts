import { expect } from 'vitest';
import type { Span } from '@/lib/otlp/types';
import { ADMIN, type Server } from '../support/server';
import { asJson, leakAttributes, span } from '../support/spans';

export const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, { timeout: 20_000 });

/** One finding of this agent, in a trace of its own. */
export const leak = (agent: string, rest: Partial<Span> = {}, session = '') =>
  span(leakAttributes(session), { resource: { 'service.name': agent }, ...rest });

export async function client(server: Server) {
  const headers = { origin: server.url, 'content-type': 'application/json' };
  const signIn = await fetch(`${server.url}/api/auth/sign-in/email`, {
    method: 'POST',
    headers,
    body: JSON.stringify(ADMIN),
  });
  const cookie = signIn.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  const it = {
    async admin(method: string, path: string, body?: unknown) {
      const init = { method, headers: { ...headers, cookie }, body: JSON.stringify(body) };
      return (await fetch(`${server.url}/api/v1/${path}?project=default`, init)).json();
    },
    async send(...spans: Span[]) {
      expect((await server.send(asJson(spans))).status).toBe(200);
      await server.analysed();
    },
    alertOf: async (agent: string) => (await server.api(`alerts?status=all&agent=${agent}`)).items[0],
    triage: async (agent: string, action: string, more = {}) =>
      server.api('alerts/triage', { ids: [(await it.alertOf(agent)).id], action, ...more }),
    /** The outbox is written with the analysis, so this needs no wait to show that nothing was sent. */
    async queued(channel: { id: string }, agent?: string) {
      const { items } = await server.api(`deliveries?limit=1000&channelId=${channel.id}`);
      return items.reverse().filter(({ message }: Queued) => !agent || message.alert.agent === agent);
    },
    told: async (channel: { id: string }, agent: string) =>
      (await it.queued(channel, agent)).map(({ message }: Queued) => message.event),
    refusal: async (path: string, body?: object) =>
      (await (await server.request(path, body && { method: 'POST', body: JSON.stringify(body) })).json()).error,
  };
  return it;
}

export interface Queued {
  status: string;
  message: { event: string; alert: { agent: string } };
}
