import { createHash } from 'node:crypto';
import { readDefinitions } from '@/lib/dialects/formats/definitions';
import { readMessage } from '@/lib/dialects/formats/messages';
import { writeJson } from '@/lib/dialects/reading/json';
import type { Part } from '@/lib/dialects/types';
import { transcriptCallAttributes, transcriptRunAttributes } from '@/lib/dialects/write-transcript';
import type { Attributes, Span, Telemetry } from '@/lib/otlp/types';
import { isWrittenByModel } from './timeline';
import type { Transcript } from './transcript';

const AGENT = 'transcripts';
const LARGEST_TIME_IN_SECONDS = 1e11;
const WITHOUT_ZONE = /\d:\d\d(?:\.\d+)?$/;

/** Epoch milliseconds, or NaN. A time without a zone is UTC, so that a file reads the same everywhere. */
export function parseTime(time: string | number): number {
  if (typeof time === 'number') return new Date(time < LARGEST_TIME_IN_SECONDS ? time * 1000 : time).getTime();
  return Date.parse(WITHOUT_ZONE.test(time) && !/[+-]\d\d:\d\d$/.test(time) ? `${time}Z` : time);
}

/** Each assistant message, with the messages since the one before it. */
function modelCalls({ messages }: Transcript): { input: Part[]; output?: Part[] }[] {
  const calls: { input: Part[]; output?: Part[] }[] = [];
  let input: Part[] = [];
  for (const message of messages) {
    const parts = readMessage(message, 'user');
    if (parts.some(isWrittenByModel)) {
      calls.push({ input, output: parts });
      input = [];
    } else for (const part of parts) input.push(part);
  }
  return input.length > 0 ? [...calls, { input }] : calls;
}

/** One trace of GenAI spans that hold each message once. The ids come from the content, so a second import adds nothing. */
export function transcriptToTelemetry(transcript: Transcript): Telemetry {
  const { id, time, messages, tools } = transcript;
  const traceId = createHash('sha256')
    .update(writeJson([id, time, messages, tools]))
    .digest('hex')
    .slice(0, 32);
  const spanIdAt = (index: number): string => traceId.slice(0, 8) + (index + 1).toString(16).padStart(8, '0');
  // A transcript has one time. The span ids keep the order.
  const start = parseTime(time ?? 0);
  const resource: Attributes = Object.assign(Object.create(null), { 'service.name': AGENT });
  const span = (index: number, name: string, attributes: Attributes): Span => ({
    resource,
    scopeName: 'headwater',
    traceId,
    spanId: spanIdAt(index),
    parentSpanId: index === 0 ? '' : spanIdAt(0),
    name,
    kind: 1,
    start,
    end: start,
    attributes,
    droppedAttributes: 0,
    events: [],
    droppedEvents: 0,
    statusCode: 0,
    statusMessage: '',
  });
  const { definitions } = readDefinitions(tools);
  const calls = modelCalls(transcript).map(({ input, output }, at) =>
    span(at + 1, 'chat', transcriptCallAttributes(id, input, output, at === 0 ? definitions : undefined)),
  );
  return { spans: [span(0, 'invoke_agent', transcriptRunAttributes(id)), ...calls], logs: [] };
}
