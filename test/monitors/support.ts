import { afterAll, beforeAll, expect } from 'vitest';
import { type Access, ROLE_PERMISSIONS } from '@/lib/access/access';
import { db } from '@/lib/db/client';
import { pool } from '@/lib/db/pool';
import { MINUTE, minuteOf } from '@/lib/rules/monitors/history';
import { type Server, startServer } from '../support/server';
import { asProtobuf, newId, span } from '../support/spans';

export const access: Access = {
  project: { id: 1, slug: 'default', name: 'Default' },
  actor: { kind: 'user', id: 'test', name: 'test' },
  permissions: ROLE_PERMISSIONS.admin,
};

export const minutesAgo = (minutes: number) => minuteOf(Date.now()) - minutes * MINUTE;

export interface Turn {
  time: number;
  tool?: string;
  args?: object;
  result?: unknown;
  user?: string;
  session?: string;
  environment?: string;
  description?: string;
  bare?: boolean;
}

/** One trace: a model call that asks for a tool, and that tool's run. */
export function turnSpans(agent: string, turn: Turn) {
  const { time, tool = 'look_up', args = { id: 'a1' }, result = { ok: true }, user = 'Please check.' } = turn;
  const [traceId, root, id] = [newId(), newId(8), `call_${newId(6)}`];
  const resource = {
    'service.name': agent,
    ...(turn.environment && { 'deployment.environment.name': turn.environment }),
  };
  const common = { traceId, resource, start: time, end: time };
  const chat = { 'gen_ai.operation.name': 'chat', 'gen_ai.conversation.id': `${agent}/${turn.session ?? newId(8)}` };
  if (turn.bare) return [span(chat, common)];
  const asked = {
    'gen_ai.input.messages': JSON.stringify([{ role: 'user', parts: [{ type: 'text', content: user }] }]),
    'gen_ai.output.messages': JSON.stringify([
      { role: 'assistant', parts: [{ type: 'tool_call', id, name: tool, arguments: args }] },
    ]),
    ...(turn.description && {
      'gen_ai.tool.definitions': JSON.stringify([{ name: tool, description: turn.description }]),
    }),
  };
  const ran = {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': tool,
    'gen_ai.tool.call.id': id,
    'gen_ai.tool.call.arguments': JSON.stringify(args),
    'gen_ai.tool.call.result': typeof result === 'string' ? result : JSON.stringify(result),
  };
  return [
    span({ ...chat, ...asked }, { ...common, spanId: root }),
    span(ran, { ...common, parentSpanId: root, start: time + 1, end: time + 2 }),
  ];
}

export const turns = (count: number, start: number, gap: number, each: (index: number) => Partial<Turn> = () => ({})) =>
  Array.from({ length: count }, (_, index): Turn => ({ time: start + index * gap, ...each(index) }));

/** One server for a test file, whose database this process can query as the pages do. */
export function serverForFile(env = {}) {
  const secret = { HEADWATER_SECRET_KEY: newId(32) };
  const self = {
    server: undefined as unknown as Server,
    async sendSpans(spans) {
      expect((await self.server.send(asProtobuf(spans))).status).toBe(200);
      await self.server.analysed();
    },
    send: (agent: string, sent: Turn[]) => self.sendSpans(sent.flatMap((turn) => turnSpans(agent, turn))),
    alerts: (agent: string, rule: string) =>
      self.server.sql(
        'SELECT status, severity, target, count FROM alerts WHERE agent = $1 AND rule = $2 AND count > 0 ORDER BY target',
        [agent, rule],
      ),
  };
  beforeAll(async () => {
    self.server = await startServer({ ...secret, ...env });
    Object.assign(process.env, secret, { DATABASE_URL: self.server.databaseUrl });
  });
  afterAll(async () => {
    await Promise.all([pool().end(), db().$disconnect()]);
    const output = self.server.output();
    await self.server.stop();
    expect(output).not.toMatch(/failed/i);
  });
  return self;
}
