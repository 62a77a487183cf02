import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import * as grpc from '@grpc/grpc-js';
import { toJsonRequest } from '@/lib/otlp/encode';
import { splitJsonRequest } from '@/lib/otlp/json-request';
import { joinProtobufRequest } from '@/lib/otlp/protobuf-request';
import type { Span } from '@/lib/otlp/types';
import { type BenchServer, INGEST_KEY } from './server';

export type Protocol = 'protobuf' | 'json' | 'grpc';
/** Resolves to false when told to try again. */
type Sender = (body: Buffer) => Promise<boolean>;

const CONNECTIONS = 4;
const agent = new Agent({ keepAlive: true });

export function encode(spans: Span[], protocol: Protocol): Buffer {
  const json = toJsonRequest(spans);
  return protocol === 'json'
    ? Buffer.from(JSON.stringify(json))
    : joinProtobufRequest(splitJsonRequest(json, 'traces'));
}

/** Some traces straddle two requests, as they do with a real exporter. */
export function* requests(traces: Iterable<Span[]>, spansEach: number, protocol: Protocol): Generator<Buffer> {
  const waiting: Span[] = [];
  for (const trace of traces) {
    waiting.push(...trace);
    while (waiting.length >= spansEach) yield encode(waiting.splice(0, spansEach), protocol);
  }
  if (waiting.length > 0) yield encode(waiting, protocol);
}

function httpSender({ url }: BenchServer, protocol: Protocol): Sender {
  const type = protocol === 'json' ? 'application/json' : 'application/x-protobuf';
  const headers = { 'content-type': type, authorization: `Bearer ${INGEST_KEY}` };
  return (body) =>
    new Promise((resolve, reject) => {
      request(`${url}/v1/traces`, { method: 'POST', headers, agent }, (response) => {
        const { statusCode } = response.resume();
        if (statusCode === 200 || statusCode === 503) resolve(statusCode === 200);
        else reject(new Error(`/v1/traces: ${statusCode}`));
      })
        .on('error', reject)
        .end(body);
    });
}

function grpcSender({ grpcAddress }: BenchServer): Sender {
  const client = new grpc.Client(grpcAddress, grpc.credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
  const metadata = new grpc.Metadata();
  metadata.set('authorization', `Bearer ${INGEST_KEY}`);
  const asIs = (bytes: Buffer): Buffer => bytes;
  const method = '/opentelemetry.proto.collector.trace.v1.TraceService/Export';
  return (body) =>
    new Promise((resolve, reject) => {
      client.makeUnaryRequest(method, asIs, asIs, body, metadata, (error) =>
        error && error.code !== grpc.status.UNAVAILABLE ? reject(error) : resolve(!error),
      );
    });
}

export async function sendAll(
  server: BenchServer,
  bodies: Iterable<Buffer>,
  protocol: Protocol = 'protobuf',
): Promise<void> {
  const send = protocol === 'grpc' ? grpcSender(server) : httpSender(server, protocol);
  const queue = bodies[Symbol.iterator]();
  const connection = async (): Promise<void> => {
    for (let next = queue.next(); !next.done; next = queue.next()) while (!(await send(next.value))) await sleep(250);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
}
