import { createHash } from 'node:crypto';
import { append } from '@/lib/collections';
import { type Parcel, packRequest, unpackParcels } from '@/lib/evidence/parcel';
import { redactSession } from '@/lib/sensitive/redact-session';
import { type Extract, extractTrace } from '@/lib/session/extract';
import { foldSession } from '@/lib/session/fold';
import { sessionFromTranscript } from '@/lib/session/transcript';
import type { Session } from '@/lib/session/types';
import type { Recording } from './recordings';

/** With no project key to hand, a marker comes from the order of appearance, which says nothing of the secret. */
function createNumberingDigest(): (secret: string) => string {
  const digests = new Map<string, string>();
  return (secret) => {
    const digest = digests.get(secret) ?? createHash('sha256').update(`${digests.size}`).digest('hex').slice(0, 16);
    digests.set(secret, digest);
    return digest;
  };
}

/**
 * The sessions in some recordings, without credentials. A transcript is whole, so it comes at once. Spans may arrive in
 * any order, so they wait, compressed, for the end.
 */
export async function* sessionsOf(recordings: AsyncIterable<Recording>): AsyncGenerator<Session> {
  const digest = createNumberingDigest();
  const traces = new Map<string, Parcel[]>();
  for await (const recording of recordings) {
    if ('transcript' in recording) yield redactSession(sessionFromTranscript(recording.transcript), digest);
    else for (const parcel of packRequest(recording.request, digest)) append(traces, parcel.traceId, parcel);
  }
  const sessions = new Map<string, Extract[]>();
  for (const [traceId, parcels] of traces) {
    for (const extract of extractTrace(unpackParcels(parcels))) append(sessions, extract.sessionId, extract);
    traces.delete(traceId);
  }
  for (const [id, extracts] of sessions) {
    sessions.delete(id);
    yield foldSession(extracts);
  }
}
