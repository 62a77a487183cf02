import { vi } from 'vitest';
import type { Span } from '@/lib/otlp/types';
import type { Server } from '../support/server';
import { asProtobuf, newId, span } from '../support/spans';

export const DAY = 86_400_000;
export const NOW = Date.now();
/** Every value that the traffic holds. */
export const VALUES = /ZX-\d{4}-OKAPI|dana@|lee@|platinum-elite|4111 ?1111/;
export const ACCOUNT = 'ZX-7731-OKAPI';

export const FIELDS = {
  account: { name: 'account_ref', segment: 'profile', source: 'billing', level: 'confidential' },
  tier: { name: 'tier', segment: 'profile', source: 'crm', level: 'public' },
  card: { name: 'saved_card', source: 'payments', level: 'secret', inPrompt: false, value: '4111 1111 1111 1111' },
};

export const promptOf = (rule = 'Be brief.', account = ACCOUNT) =>
  `You help customers. ${rule}\naccount_ref: ${account}\ntier: platinum-elite`;

interface Turn {
  /** Declared before the turn. */
  fields?: object[];
  prompt?: string;
  call?: { tool: string; args: object; guard?: object[] };
  reply?: string;
}

interface Conversation {
  id: string;
  agent?: string;
  user?: string;
  daysAgo?: number;
  tools?: object[];
  turns: Turn[];
}

/** One trace a turn. A turn makes one model call, or two when it calls a tool. */
export function conversation({ id, agent = 'support', user, daysAgo = 1, tools, turns }: Conversation): Span[] {
  const text = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });
  const history: object[] = [];
  const spans: Span[] = [];
  let clock = NOW - daysAgo * DAY;
  for (const [number, { fields, prompt = promptOf(), call, reply = `Answer ${number}.` }] of turns.entries()) {
    const [traceId, rootId, start] = [newId(), newId(8), clock];
    const add = (attributes: object, rest = {}) => {
      const ids = { 'gen_ai.conversation.id': id, ...(user && { 'user.id': user }) };
      const place = { traceId, parentSpanId: rootId, resource: { 'service.name': agent } };
      clock += 1000;
      spans.push(span({ ...attributes, ...ids }, { ...place, start: clock, end: clock + 500, ...rest }));
    };
    const write = (output: object) => {
      add({
        'gen_ai.operation.name': 'chat',
        'gen_ai.request.model': 'model-1',
        'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content: prompt }]),
        ...(tools && { 'gen_ai.tool.definitions': JSON.stringify(tools) }),
        'gen_ai.input.messages': JSON.stringify(history),
        'gen_ai.output.messages': JSON.stringify([output]),
      });
      history.push(output);
    };
    history.push(text('user', `Question ${number}?`));
    if (fields) add({ 'headwater.context.fields': JSON.stringify(fields) });
    if (call) {
      const callId = `call_${number}`;
      write({ role: 'assistant', parts: [{ type: 'tool_call', id: callId, name: call.tool, arguments: call.args }] });
      add({
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': call.tool,
        'gen_ai.tool.call.id': callId,
        'gen_ai.tool.call.arguments': JSON.stringify(call.args),
        'gen_ai.tool.call.result': 'ok',
        ...(call.guard && { 'headwater.guard': JSON.stringify(call.guard) }),
      });
      history.push({ role: 'tool', parts: [{ type: 'tool_call_response', id: callId, response: 'ok' }] });
    }
    write(text('assistant', reply));
    add({}, { spanId: rootId, parentSpanId: '', start });
  }
  return spans;
}

export async function send(server: Server, ...conversations: Conversation[]) {
  const response = await server.send(asProtobuf(conversations.flatMap(conversation)));
  if (!response.ok) throw new Error(await response.text());
  await server.analysed();
}

const { account, tier, card } = FIELDS;

/** `account_ref` enters six calls, four of them in the last week, and is withheld from one. */
export const WEEKS: Conversation[] = [
  {
    id: 'dana-1',
    user: 'dana@example.com',
    turns: [
      { fields: [{ ...account, inPrompt: false }, tier, card], prompt: 'You help customers.\ntier: platinum-elite' },
      { fields: [account, tier, card], call: { tool: 'get_weather', args: { note: ACCOUNT } } },
    ],
  },
  {
    id: 'lee-1',
    user: 'lee@example.com',
    daysAgo: 3,
    turns: [{ fields: [account, tier], reply: `Your account is ${ACCOUNT}.` }],
  },
  { id: 'lee-0', user: 'lee@example.com', daysAgo: 20, turns: [{ fields: [account, tier] }, {}] },
  { id: 'refund', agent: 'refunds', daysAgo: 2, turns: [{ fields: [account] }] },
  {
    id: 'plain',
    agent: 'undeclared',
    turns: [{ prompt: 'You help staff.\n\n## Employee\nDepartment: Payroll\nEmail: dana@example.com' }],
  },
];

/** Makes all content older than its period, and waits until the worker has removed it. */
export async function expireContent(server: Server) {
  const then = new Date(Date.now() - 40 * DAY);
  await server.sql('UPDATE sessions SET last_arrival_at = $1', [then]);
  await server.sql('UPDATE extracts SET arrived_at = $1', [then]);
  await server.sql('UPDATE evidence SET received_at = $1', [then]);
  await vi.waitFor(
    async () => {
      await server.sql('UPDATE retention_policies SET sweep_at = now()');
      if ((await server.sql('SELECT FROM extracts LIMIT 1')).length > 0) throw new Error('Content is still there');
    },
    { timeout: 50_000, interval: 200 },
  );
}
