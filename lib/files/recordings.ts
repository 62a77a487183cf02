import { JSON_KEYS, splitJsonRequest } from '@/lib/otlp/json-request';
import { isObject } from '@/lib/otlp/json-to-wire';
import { OversizedRequest, UnreadableRequest } from '@/lib/otlp/limits';
import { type CheckedRequest, checkBatches, readRequest } from '@/lib/otlp/request';
import { type Transcript, transcriptSchema } from '@/lib/session/transcript';
import { UserError } from '@/lib/user-error';
import { type JsonDocument, readJsonDocuments } from './json-documents';
import { refuseOversized } from './lines';

export type Recording = { place: string } & ({ request: CheckedRequest } | { transcript: Transcript });

function toRecording({ value, place }: JsonDocument): Recording {
  if (isObject(value)) {
    const signal = (['traces', 'logs'] as const).find((candidate) => JSON_KEYS[candidate].groups in value);
    if (signal) return { place, request: checkBatches(splitJsonRequest(value, signal), signal) };
  }
  if (!isObject(value) || !('messages' in value)) {
    throw new UserError(
      `${place}: expected an OTLP request ("resourceSpans" or "resourceLogs") or a transcript ("id" and "messages").`,
    );
  }
  const { data: transcript, error } = transcriptSchema.safeParse(value);
  if (transcript) return { place, transcript };
  const [issue] = error.issues;
  throw new UserError(`${place}: in this transcript, "${issue?.path.join('.')}" is wrong. ${issue?.message}.`);
}

async function readProtobuf(chunks: AsyncIterable<Uint8Array>, name: string): Promise<Recording> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    refuseOversized(length, name);
    parts.push(chunk);
  }
  const signal = /(?:^|[./\\])logs\.pb$/i.test(name) ? 'logs' : 'traces';
  return { place: name, request: readRequest(Buffer.concat(parts), signal, 'protobuf') };
}

/** Reads one file of OTLP protobuf, OTLP JSON or chat transcripts. Errors name the file and the line. */
export async function* readRecordings(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Recording> {
  let place = name;
  try {
    if (/\.pb$/i.test(name)) return yield await readProtobuf(chunks, name);
    for await (const document of readJsonDocuments(chunks, name)) {
      place = document.place;
      for (const value of [document.value].flat()) yield toRecording({ value, place });
    }
  } catch (error) {
    const isBadData = error instanceof UnreadableRequest || error instanceof OversizedRequest;
    throw isBadData ? new UserError(`${place}: ${error.message}`) : error;
  }
}
