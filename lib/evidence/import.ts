import { type Access, demand } from '@/lib/access/access';
import { append } from '@/lib/collections';
import { type Recording, readRecordings } from '@/lib/files/recordings';
import { toJsonRequest } from '@/lib/otlp/encode';
import { splitJsonRequest } from '@/lib/otlp/json-request';
import { type CheckedRequest, checkBatches, countRejected, describeRejections } from '@/lib/otlp/request';
import { transcriptToTelemetry } from '@/lib/session/transcript-spans';
import { UserError } from '@/lib/user-error';
import { storeRequest } from './store';

export interface ImportSummary {
  /** Spans and log records stored. */
  records: number;
  rejected: number;
  /** The first few reasons, each with its place in the file. */
  problems: string[];
}

const BYTES_PER_COMMIT = 2 ** 21;
const MAX_PROBLEMS = 20;

function toRequest(recording: Recording): CheckedRequest {
  if ('request' in recording) return recording.request;
  const { spans } = transcriptToTelemetry(recording.transcript);
  return checkBatches(splitJsonRequest(toJsonRequest(spans), 'traces'), 'traces');
}

/** Stores a file as it is read. Importing it again, whole or mended, adds nothing twice. */
export async function importFile(
  access: Access,
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): Promise<ImportSummary> {
  const projectId = demand(access, 'import');
  const summary: ImportSummary = { records: 0, rejected: 0, problems: [] };
  const waiting = (['traces', 'logs'] as const).map(
    (signal): CheckedRequest => ({ signal, traces: new Map(), rejections: {} }),
  );
  let waitingBytes = 0;

  async function commit(): Promise<void> {
    for (const request of waiting) {
      await storeRequest(projectId, request, true);
      request.traces.clear();
    }
    waitingBytes = 0;
  }

  try {
    for await (const recording of readRecordings(chunks, name)) {
      const { signal, traces, rejections } = toRequest(recording);
      const { traces: waitingTraces } = waiting[signal === 'traces' ? 0 : 1] as CheckedRequest;
      for (const [traceId, batches] of traces) {
        for (const batch of batches) {
          append(waitingTraces, traceId, batch);
          summary.records += batch.records.length;
          for (const record of batch.records) waitingBytes += record.length;
        }
      }
      summary.rejected += countRejected(rejections);
      if (countRejected(rejections) > 0 && summary.problems.length < MAX_PROBLEMS) {
        summary.problems.push(`${recording.place}: ${describeRejections(rejections)}`);
      }
      if (waitingBytes >= BYTES_PER_COMMIT) await commit();
    }
  } catch (error) {
    if (!(error instanceof UserError) || summary.records === 0) throw error;
    await commit();
    throw new UserError(`${error.message} The ${summary.records} records before it were stored.`);
  }
  await commit();
  if (summary.records + summary.rejected === 0) throw new UserError(`${name}: no spans or transcripts found.`);
  return summary;
}
