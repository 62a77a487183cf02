import * as grpc from '@grpc/grpc-js';
import { ExportResponse, encodeAs } from '@/lib/otlp/messages';
import type { Admission, Ticket } from './admission';
import { authorise, ENDPOINTS, type Endpoint, receive, refuse } from './receive';
import { createLines } from './turns';

const SERVICES: Record<Endpoint, string> = {
  traces: 'trace.v1.TraceService',
  logs: 'logs.v1.LogsService',
  metrics: 'metrics.v1.MetricsService',
};

/** grpc-js tells a message's size only once it has read it all, so each call is charged this much beforehand. */
const ASSUMED_BYTES = 2 ** 20;
/** Each message that is being read can unpack to the size limit before it is counted. */
const inTurn = createLines(4);

const admitted = new WeakMap<grpc.Metadata, { projectId: number; ticket: Ticket }>();

function toStatus(error: unknown, projectId?: number): { code: number; details: string } {
  const { codes, message } = refuse(error, projectId);
  return { code: codes.grpc, details: message };
}

/** Checks the key before any of the message is read. */
function gatekeeper(admission: Admission): grpc.ServerInterceptor {
  return (_method, call) => {
    let ticket: Ticket | undefined;
    let hasEnded = false;
    let endTurn: (() => void) | undefined;
    async function onReceiveMetadata(metadata: grpc.Metadata, next: (metadata: grpc.Metadata) => void): Promise<void> {
      let projectId: number | undefined;
      try {
        projectId = await authorise(metadata.get('authorization')[0]?.toString());
        if (hasEnded) return;
        ticket = admission.admit(projectId);
        ticket.add(ASSUMED_BYTES);
        admitted.set(metadata, { projectId, ticket });
        await inTurn(projectId, async () => {
          if (hasEnded) return;
          await new Promise<void>((resolve) => {
            endTurn = resolve;
            next(metadata);
          });
        });
      } catch (error) {
        call.sendStatus(toStatus(error, projectId));
      }
    }
    function onReceiveMessage(message: Buffer, next: (message: Buffer) => void): void {
      endTurn?.();
      next(message);
    }
    // Called at the end of every call, cancelled or not.
    function onCancel(): void {
      hasEnded = true;
      endTurn?.();
      ticket?.release();
    }
    return new grpc.ServerInterceptingCall(call, {
      start: (next) => next({ onReceiveMetadata, onReceiveMessage, onCancel }),
    });
  };
}

function handler(endpoint: Endpoint): grpc.handleUnaryCall<Buffer, Buffer> {
  return async ({ metadata, request }, respond) => {
    const { projectId, ticket } = admitted.get(metadata) as { projectId: number; ticket: Ticket };
    try {
      ticket.add(request.length - ASSUMED_BYTES);
      respond(
        null,
        encodeAs(ExportResponse, { partialSuccess: await receive(projectId, endpoint, 'protobuf', request) }),
      );
    } catch (error) {
      respond(toStatus(error, projectId));
    } finally {
      ticket.release();
    }
  };
}

/** Resolves to a function that stops it. */
export function startGrpcCollector(host: string, port: number, admission: Admission): Promise<() => Promise<void>> {
  grpc.setLogger({ error: () => {} });
  const server = new grpc.Server({
    'grpc.max_receive_message_length': admission.maxBodyBytes,
    interceptors: [gatekeeper(admission)],
  });
  const asIs = (bytes: Buffer): Buffer => bytes;
  for (const endpoint of ENDPOINTS) {
    server.register(
      `/opentelemetry.proto.collector.${SERVICES[endpoint]}/Export`,
      handler(endpoint),
      asIs,
      asIs,
      'unary',
    );
  }
  const stop = (): Promise<void> => new Promise((resolve) => server.tryShutdown(() => resolve()));
  const address = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  return new Promise((resolve, reject) => {
    server.bindAsync(address, grpc.ServerCredentials.createInsecure(), (error) =>
      error ? reject(error) : resolve(stop),
    );
  });
}
