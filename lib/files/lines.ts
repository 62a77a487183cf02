import { UserError } from '@/lib/user-error';

export const MAX_DOCUMENT_BYTES = 256 * 2 ** 20;

export function refuseOversized(length: number, place: string): void {
  if (length > MAX_DOCUMENT_BYTES) {
    throw new UserError(`${place}: one request or transcript may take ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB at most.`);
  }
}

/** Not node:readline, which also splits at U+2028, a character that JSON strings may hold. */
export async function* readLines(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new UserError(`${name}: not UTF-8 text. Save it as UTF-8, unpack it, or name a protobuf file *.pb.`);
    }
  };
  let partial = '';
  for await (const chunk of chunks) {
    const lines = decode(chunk).split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    refuseOversized(partial.length, name);
    yield* lines;
  }
  yield partial + decode();
}
