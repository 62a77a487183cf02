import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ExportResponse, encodeAs, RpcStatus } from '@/lib/otlp/messages';
import type { Encoding } from '@/lib/otlp/types';
import { type Admission, type Ticket, tooLarge } from './admission';
import { readBody } from './read-body';
import { authorise, ENDPOINTS, type Endpoint, type PartialSuccess, receive, refuse } from './receive';
import { Refusal } from './refusal';

const LANGFUSE_PREFIX = '/api/public/otel';
const CONTENT_TYPES = { protobuf: 'application/x-protobuf', json: 'application/json' };
const REJECTED_KEYS = { traces: 'rejectedSpans', logs: 'rejectedLogRecords', metrics: 'rejectedDataPoints' };

function encodingOf({ headers }: FastifyRequest): Encoding | undefined {
  const type = headers['content-type']?.split(';')[0]?.trim().toLowerCase();
  if (type === CONTENT_TYPES.json) return 'json';
  return type === CONTENT_TYPES.protobuf || type === 'application/protobuf' ? 'protobuf' : undefined;
}

function successBody(encoding: Encoding, endpoint: Endpoint, partial?: PartialSuccess): Buffer {
  if (encoding === 'protobuf') return encodeAs(ExportResponse, { partialSuccess: partial });
  const partialSuccess = partial && {
    [REJECTED_KEYS[endpoint]]: `${partial.rejected}`,
    errorMessage: partial.errorMessage,
  };
  return Buffer.from(JSON.stringify({ partialSuccess }));
}

function sendRefusal(reply: FastifyReply, encoding: Encoding, { codes, message }: Refusal): FastifyReply {
  const status = { code: codes.grpc, message };
  if (codes.http === 503) reply.header('retry-after', '1');
  if (codes.http === 401) reply.header('www-authenticate', 'Bearer');
  const body = encoding === 'protobuf' ? encodeAs(RpcStatus, status) : Buffer.from(JSON.stringify(status));
  return reply.code(codes.http).type(CONTENT_TYPES[encoding]).send(body);
}

async function handle(
  endpoint: Endpoint,
  admission: Admission,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const encoding = encodingOf(request);
  let projectId: number | undefined;
  let ticket: Ticket | undefined;
  try {
    projectId = await authorise(request.headers.authorization);
    if (!encoding) throw new Refusal('unsupported', `Send ${CONTENT_TYPES.protobuf} or ${CONTENT_TYPES.json}.`);
    if (Number(request.headers['content-length']) > admission.maxBodyBytes) throw tooLarge(admission.maxBodyBytes);
    ticket = admission.admit(projectId);
    const partial = await receive(projectId, endpoint, encoding, await readBody(request.raw, ticket));
    return reply.type(CONTENT_TYPES[encoding]).send(successBody(encoding, endpoint, partial));
  } catch (error) {
    return sendRefusal(reply, encoding ?? 'json', refuse(error, projectId));
  } finally {
    ticket?.release();
  }
}

export function addCollectorRoutes(app: FastifyInstance, admission: Admission): void {
  // The body is left unread until its key has been checked.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  for (const endpoint of ENDPOINTS) {
    for (const prefix of ['', LANGFUSE_PREFIX]) {
      app.post(`${prefix}/v1/${endpoint}`, (request, reply) => handle(endpoint, admission, request, reply));
    }
  }
}
