import type { IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import type { Ticket } from './admission';
import { Refusal } from './refusal';

/** Counts bytes as they unpack, so that a small body that unpacks to a huge one is stopped early. */
export function readBody(request: IncomingMessage, ticket: Ticket): Promise<Buffer> {
  const encoding = request.headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding !== 'gzip' && encoding !== 'identity') {
    throw new Refusal('unsupported', 'Send the body uncompressed or with "Content-Encoding: gzip".');
  }
  return new Promise((resolve, reject) => {
    const gunzip = encoding === 'gzip' ? createGunzip({ chunkSize: 2 ** 18 }) : undefined;
    const body = gunzip ? request.pipe(gunzip) : request;
    const chunks: Buffer[] = [];

    // The rest is read and dropped. Closing the socket would look like an outage, and the sender would retry.
    function fail(error: unknown): void {
      body.off('data', keep);
      chunks.length = 0;
      request.unpipe().resume();
      gunzip?.destroy();
      reject(error);
    }

    function keep(chunk: Buffer): void {
      try {
        ticket.add(chunk.length);
        chunks.push(chunk);
      } catch (error) {
        fail(error);
      }
    }

    const cutShort = (): void => fail(new Refusal('unreadable', 'The connection closed before the body ended.'));
    if (request.destroyed) cutShort();
    request.on('error', cutShort);
    gunzip?.on('error', () => fail(new Refusal('unreadable', 'The body is not valid gzip.')));
    body.on('data', keep).on('end', () => resolve(Buffer.concat(chunks.splice(0))));
  });
}
