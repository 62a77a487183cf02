import { can } from '@/lib/access/access';
import { accessForKey } from '@/lib/access/key-access';
import { countRejections } from '@/lib/evidence/ingest-counts';
import { storeRequest } from '@/lib/evidence/store';
import { metrics } from '@/lib/health/metrics';
import { countRejected, describeRejections, readRequest } from '@/lib/otlp/request';
import type { Encoding, Signal } from '@/lib/otlp/types';
import { Refusal, toRefusal } from './refusal';
import { createLines } from './turns';

export type Endpoint = Signal | 'metrics';
export const ENDPOINTS: Endpoint[] = ['traces', 'logs', 'metrics'];

/** Fewer than the pool's connections, so that one project always leaves some for the others. */
const inTurn = createLines(8);

export interface PartialSuccess {
  rejected: number;
  errorMessage: string;
}

/** Returns the project that the key may send to. */
export async function authorise(authorization: string | undefined): Promise<number> {
  const access = await accessForKey(authorization);
  if (!access) throw new Refusal('unauthenticated', 'Send a valid ingest key as "Authorization: Bearer KEY".');
  if (!can(access, 'send')) throw new Refusal('forbidden', 'This key may not send. Use an ingest key.');
  return access.project.id;
}

/** Resolves once the request is committed. */
export async function receive(
  projectId: number,
  endpoint: Endpoint,
  encoding: Encoding,
  body: Buffer,
): Promise<PartialSuccess | undefined> {
  // Many SDKs send metrics to the same address, and would log an error for each refusal.
  if (endpoint === 'metrics') return { rejected: 0, errorMessage: 'Headwater does not store metrics.' };
  const { rejections } = await inTurn(projectId, async () => {
    const request = readRequest(body, endpoint, encoding);
    await storeRequest(projectId, request);
    return request;
  });
  metrics().accepted.inc({ signal: endpoint });
  metrics().acceptedBytes.inc({ signal: endpoint }, body.length);
  const rejected = countRejected(rejections);
  return rejected > 0 ? { rejected, errorMessage: describeRejections(rejections) } : undefined;
}

/** Counts the failure for the project's dashboard. */
export function refuse(error: unknown, projectId: number | undefined): Refusal {
  const refusal = toRefusal(error);
  const { reason } = refusal;
  metrics().refused.inc({ reason });
  if (projectId !== undefined && reason !== 'unauthenticated' && reason !== 'forbidden') {
    countRejections(projectId, { [reason === 'unsupported' ? 'unreadable' : reason]: 1 });
  }
  return refusal;
}
