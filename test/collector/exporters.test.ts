import { Metadata } from '@grpc/grpc-js';
import { ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { OTLPLogExporter as GrpcLogs } from '@opentelemetry/exporter-logs-otlp-grpc';
import { OTLPLogExporter as JsonLogs } from '@opentelemetry/exporter-logs-otlp-http';
import { OTLPLogExporter as ProtobufLogs } from '@opentelemetry/exporter-logs-otlp-proto';
import { OTLPTraceExporter as GrpcTraces } from '@opentelemetry/exporter-trace-otlp-grpc';
import { OTLPTraceExporter as JsonTraces } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufTraces } from '@opentelemetry/exporter-trace-otlp-proto';
import { InMemoryLogRecordExporter, LoggerProvider, SimpleLogRecordProcessor } from '@opentelemetry/sdk-logs';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { API_KEY, INGEST_KEY, type Server, startServer } from '../support/server';

let server: Server;
beforeAll(async () => {
  server = await startServer({ HEADWATER_MAX_BODY_MB: '2' });
});
afterAll(() => server.stop());

/** A model call whose reply travels in a log record, so that both signals must arrive. */
async function record(session: string, reply: string, padding = '') {
  const spans = new InMemorySpanExporter();
  const logs = new InMemoryLogRecordExporter();
  const tracer = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter: spans })] }).getTracer(
    'test',
  );
  const logger = new LoggerProvider({ processors: [new SimpleLogRecordProcessor({ exporter: logs })] }).getLogger(
    'test',
  );
  const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.conversation.id': session, padding, huge: 1e30 };
  const span = tracer.startSpan('chat', { attributes });
  logger.emit({
    context: trace.setSpan(ROOT_CONTEXT, span),
    attributes: { 'event.name': 'gen_ai.choice' },
    body: { index: 0, finish_reason: 'stop', message: { content: reply } },
  });
  span.end();
  await new Promise((resolve) => setTimeout(resolve));
  return { spans: spans.getFinishedSpans(), logs: logs.getFinishedLogRecords() };
}

async function exportOnce(exporter, records) {
  const { error } = await new Promise<{ error?: Error }>((resolve) => exporter.export(records, resolve));
  await exporter.shutdown();
  return error;
}

function options(protocol: string, signal: string, key = INGEST_KEY, compression = 'none'): object {
  const headers = { authorization: `Bearer ${key}` };
  if (protocol !== 'grpc') return { url: `${server.url}/v1/${signal}`, headers, compression };
  const metadata = new Metadata();
  metadata.set('authorization', headers.authorization);
  return { url: `http://127.0.0.1:${server.env.HEADWATER_GRPC_PORT}`, metadata, compression };
}

describe.each([
  ['json', JsonTraces, JsonLogs],
  ['protobuf', ProtobufTraces, ProtobufLogs],
  ['grpc', GrpcTraces, GrpcLogs],
])('the official %s exporters', (protocol, Traces, Logs) => {
  it.each(['none', 'gzip'])('deliver spans and logs with compression %s', async (compression) => {
    const session = `${protocol}-${compression}`;
    const reply = 'NUL \0, escape \x1b[2J, 你好 🙂';
    const { spans, logs } = await record(session, reply);
    expect(await exportOnce(new Logs(options(protocol, 'logs', INGEST_KEY, compression)), logs)).toBeUndefined();
    expect(await exportOnce(new Traces(options(protocol, 'traces', INGEST_KEY, compression)), spans)).toBeUndefined();
    await server.analysed();
    expect((await server.api(`sessions/${session}`)).replies).toMatchObject([{ text: reply }]);
  });

  it('are told of a wrong key, a key that may not send, and a request that is too large', async () => {
    const { spans } = await record('refused', 'Hello', 'x'.repeat(3 * 2 ** 20));
    const codeFor = async (key: string) =>
      ((await exportOnce(new Traces(options(protocol, 'traces', key, 'gzip')), spans)) as { code?: number })?.code;
    const codes = [await codeFor('wrong'), await codeFor(API_KEY), await codeFor(INGEST_KEY)];
    expect(codes).toEqual(protocol === 'grpc' ? [16, 7, 8] : [401, 403, 413]);
  });
});

it('gives back the room of every finished gRPC call', async () => {
  const { spans } = await record('many-calls', 'Hello');
  const exporter = new GrpcTraces(options('grpc', 'traces'));
  for (let call = 0; call < 150; call++) {
    expect(await new Promise((resolve) => exporter.export(spans, resolve))).toEqual({ code: 0 });
  }
  await exporter.shutdown();
});
