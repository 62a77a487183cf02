import { hash } from 'node:crypto';
import { append } from '@/lib/collections';
import { type Parcel, packRequest, unpackParcels } from '@/lib/evidence/parcel';
import { redactSession } from '@/lib/sensitive/redact-session';
import { type Extract, extractTrace } from '@/lib/session/extract';
import { foldSession } from '@/lib/session/fold';
import { sessionFromTranscript } from '@/lib/session/transcript';
import type { Session } from '@/lib/session/types';
import type { Recording } from './recordings';
import { createSpool, type Spooled } from './spool';

/** With no project key to hand, a marker comes from the order of appearance, which says nothing of the secret. */
function createNumberingDigest(): (secret: string) => string {
  const digests = new Map<string, string>();
  return (secret) => digests.getOrInsertComputed(secret, () => hash('sha256', `${digests.size}`).slice(0, 16));
}

/**
 * The sessions in some recordings, without credentials. A transcript is whole, so it comes at once. Spans may arrive in
 * any order, so they wait in a spool for the end.
 */
export async function* sessionsOf(recordings: AsyncIterable<Recording>): AsyncGenerator<Session> {
  const digest = createNumberingDigest();
  const spool = createSpool();
  try {
    const traces = new Map<string, (Spooled & Pick<Parcel, 'signal'>)[]>();
    for await (const recording of recordings) {
      if ('transcript' in recording) yield redactSession(sessionFromTranscript(recording.transcript), digest);
      else {
        for (const { traceId, signal, body } of packRequest(recording.request, digest)) {
          append(traces, traceId, { ...spool.put(body), signal });
        }
      }
    }
    const sessions = new Map<string, Spooled[]>();
    for (const [traceId, places] of traces) {
      const parcels = places.map((place) => ({ traceId, signal: place.signal, body: spool.get(place) }));
      for (const extract of extractTrace(unpackParcels(parcels))) {
        append(sessions, extract.sessionId, spool.put(Buffer.from(JSON.stringify(extract))));
      }
      traces.delete(traceId);
    }
    for (const places of sessions.values()) {
      yield foldSession(places.map((place): Extract => JSON.parse(spool.get(place).toString())));
    }
  } finally {
    spool.close();
  }
}
