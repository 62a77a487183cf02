import { UserError } from '@/lib/user-error';

export const MAX_DOCUMENT_BYTES = 256 * 2 ** 20;
const NEWLINE = 0x0a;

export function refuseOversized(length: number, place: string): void {
  if (length > MAX_DOCUMENT_BYTES) {
    throw new UserError(`${place}: one request or transcript may take ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB at most.`);
  }
}

/** Not node:readline, which also splits at U+2028, a character that JSON strings may hold. */
export async function* readLines(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (parts: Uint8Array[]): string => {
    try {
      return decoder.decode(Buffer.concat(parts));
    } catch {
      throw new UserError(`${name}: not UTF-8 text. Save it as UTF-8, unpack it, or name a protobuf file *.pb.`);
    }
  };
  // Whole lines are decoded at once, which is several times quicker than the decoder's own streaming.
  let [partial, length]: [Uint8Array[], number] = [[], 0];
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end >= 0) {
      yield* decode([...partial, chunk.subarray(0, end)]).split('\n');
      [partial, length] = [[], 0];
    }
    partial.push(chunk.subarray(end + 1));
    length += chunk.length - end - 1;
    refuseOversized(length, name);
  }
  yield decode(partial);
}
