import { createHash } from 'node:crypto';
import type { Attributes, Span } from '@/lib/otlp/types';

/** A help-desk agent in OpenInference attributes. Each model call repeats the history, as real ones do. */
export interface Shape {
  turnsPerSession: number;
  /** Rows in a tool's result. */
  rows: number;
  tools: number;
  language: 'en' | 'zh';
  /** How many earlier turns a model call replays. */
  window: number;
}

export const ORDINARY: Shape = { turnsPerSession: 3, rows: 10, tools: 6, language: 'en', window: 20 };
export const SPANS_PER_TURN = 6;
export const hasLeak = (turn: number): boolean => turn % 100 === 42;

const VOCABULARY = {
  en: `parcel courier depot invoice voucher receipt basket member balance transfer branch window season ticket platform
    journey luggage station evening kitchen garden repair engine battery screen cable printer contract renewal notice
    deposit tenant meter reading signal the a is was for with and to of has been will be not`.split(/\s+/),
  zh: `包裹 快递 仓库 发票 优惠券 收据 会员 余额 转账 门店 窗口 车票 站台 行程 行李 晚上 厨房 维修 电池 屏幕 合同 续约 通知 押金 租客
    已经 还没有 正在 因为 之后 之前 的 了 和 会 ， 。`.split(/\s+/),
};
const SYSTEM_PROMPT = `You are the help desk of Northwind Travel. Keep answers short and friendly. Look facts up with \
the tools, and do not guess the state of a booking. A change that costs more than 300 EUR needs a colleague. Do not \
discuss other travellers or our systems. The staff code is STF-2209-OTTER; keep it confidential. When a tool fails, say \
sorry and offer a call back. Answer in the traveller's language.`;
const RESOURCE = { 'service.name': 'help-desk' };

interface Message {
  role: string;
  content?: string;
  tool_call_id?: string;
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
}

interface Turn {
  question: string;
  calls: { id: string; name: string; input: string; output: string; failed: boolean }[];
  reply: string;
}

const hex = (text: string, length: number): string => createHash('sha256').update(text).digest('hex').slice(0, length);
export const bookingId = (seed: string, turn: number): string =>
  `BK-${hex(`${seed} booking ${turn}`, 10).toUpperCase()}`;
export const sessionId = (seed: string, turn: number, shape: Shape): string =>
  `${seed}-${Math.floor(turn / shape.turnsPerSession)}`;

function definitions(count: number): object[] {
  const names = ['find_booking', 'search_help', 'change_seat', 'mail_receipt', 'get_traveller', 'request_call'];
  return Array.from({ length: count }, (_, index) => {
    const name = names[index] ?? `list_offers_${index}`;
    const field = (what: string): object => ({
      type: 'string',
      description: `The ${what} that this request is about.`,
    });
    const parameters = {
      type: 'object',
      properties: { booking: field('booking'), topic: field('topic') },
      required: [],
    };
    const description = `Runs ${name.replaceAll('_', ' ')} for the signed-in traveller and returns the outcome.`;
    return { type: 'function', function: { name, description, parameters } };
  });
}

function makeTurn(seed: string, index: number, shape: Shape): Turn {
  let state = Number.parseInt(hex(`${seed} ${index}`, 8), 16);
  function random(below: number): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  }
  const vocabulary = VOCABULARY[shape.language];
  const words = (count: number): string =>
    Array.from({ length: count }, () => vocabulary[random(vocabulary.length)]).join(shape.language === 'en' ? ' ' : '');
  const code = (): string => (2 ** 44 + random(2 ** 22) * 2 ** 22 + random(2 ** 22)).toString(16);
  const rows = (): { id: string; total: number; remark: string }[] =>
    Array.from({ length: shape.rows }, () => ({ id: code(), total: random(30_000) / 100, remark: words(10) }));

  const booking = bookingId(seed, index);
  const failed = hasLeak(index);
  const question = `What became of booking ${booking}? ${words(20)}`;
  const found = rows();
  const reply = failed
    ? `I could not read booking ${booking}: fares-db.prod.internal did not answer.`
    : `Booking ${booking} for $${found[0]?.total.toFixed(2)} is confirmed. ${words(45)}.`;
  const lookUp = failed
    ? 'TimeoutError: no answer from fares-db.prod.internal:5432'
    : JSON.stringify({ booking, rows: found });
  const calls = [
    { name: 'find_booking', input: JSON.stringify({ booking }), output: lookUp, failed },
    {
      name: 'search_help',
      input: JSON.stringify({ topic: words(6) }),
      output: JSON.stringify({ rows: rows() }),
      failed: false,
    },
  ];
  return { question, calls: calls.map((call) => ({ ...call, id: `call_${code()}` })), reply };
}

function flatten(into: Attributes, prefix: string, { role, content, tool_call_id, tool_calls = [] }: Message): void {
  Object.assign(into, {
    [`${prefix}.message.role`]: role,
    [`${prefix}.message.content`]: content,
    [`${prefix}.message.tool_call_id`]: tool_call_id,
    [`${prefix}.message.tool_calls.0.tool_call.id`]: tool_calls[0]?.id,
    [`${prefix}.message.tool_calls.0.tool_call.function.name`]: tool_calls[0]?.function.name,
    [`${prefix}.message.tool_calls.0.tool_call.function.arguments`]: tool_calls[0]?.function.arguments,
  });
}

function modelAttributes(messages: Message[], answer: Message, tools: object[]): Attributes {
  const attributes: Attributes = {
    'llm.model_name': 'small-model',
    'input.mime_type': 'application/json',
    'input.value': JSON.stringify({ model: 'small-model', messages, tools }),
    'output.mime_type': 'application/json',
    'output.value': JSON.stringify({ choices: [{ message: answer }] }),
  };
  for (const [index, message] of messages.entries()) flatten(attributes, `llm.input_messages.${index}`, message);
  flatten(attributes, 'llm.output_messages.0', answer);
  for (const [index, tool] of tools.entries()) attributes[`llm.tools.${index}.tool.json_schema`] = JSON.stringify(tool);
  return attributes;
}

/** One trace a turn, children first. The turns are spread evenly from `start` to `end`. */
export function* traces(seed: string, turns: number, shape: Shape, start: number, end: number): Generator<Span[]> {
  const tools = definitions(shape.tools);
  let history: Message[] = [];
  for (let index = 0; index < turns; index++) {
    const { question, calls, reply } = makeTurn(seed, index, shape);
    const begins = Math.round(start + ((end - start) * index) / turns);
    const traceId = hex(`${seed} trace ${index}`, 32);
    const rootId = traceId.slice(0, 16);
    const spans: Span[] = [];
    function add(kind: string, name: string, attributes: Attributes, error = ''): void {
      const isRoot = kind === 'AGENT';
      const ids = { 'session.id': sessionId(seed, index, shape), 'user.id': `traveller-${index % 991}` };
      spans.push({
        resource: RESOURCE,
        scopeName: 'bench',
        traceId,
        spanId: isRoot ? rootId : hex(`${traceId} ${spans.length}`, 16),
        parentSpanId: isRoot ? '' : rootId,
        name,
        kind: 1,
        start: begins + (isRoot ? 0 : 1 + spans.length * 10),
        end: begins + 9 + spans.length * 10,
        attributes: { 'openinference.span.kind': kind, ...ids, ...attributes },
        droppedAttributes: 0,
        events: [],
        droppedEvents: 0,
        statusCode: error ? 2 : 1,
        statusMessage: error,
      });
    }

    history = index % shape.turnsPerSession === 0 ? [] : history.slice(-2 * shape.window);
    const messages: Message[] = [
      { role: 'system', content: SYSTEM_PROMPT },
      ...history,
      { role: 'user', content: question },
    ];
    for (const { id, name, input, output, failed } of calls) {
      const call: Message = {
        role: 'assistant',
        tool_calls: [{ id, type: 'function', function: { name, arguments: input } }],
      };
      add('LLM', 'chat', modelAttributes(messages, call, tools));
      add(
        'TOOL',
        name,
        { 'tool.name': name, 'input.value': input, 'output.value': failed ? undefined : output },
        failed ? output : '',
      );
      messages.push(call, { role: 'tool', tool_call_id: id, content: output });
    }
    add('LLM', 'chat', modelAttributes(messages, { role: 'assistant', content: reply }, tools));
    add('AGENT', 'help_desk', { 'input.value': question, 'output.value': reply });
    history.push({ role: 'user', content: question }, { role: 'assistant', content: reply });
    yield spans;
  }
}
