import { createReadStream, statSync } from 'node:fs';
import { UserError } from '@/lib/user-error';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'this is a folder; name the files in it',
  EACCES: 'no permission to read it',
};

export function explainFileError(error: unknown, file: string): unknown {
  const problem = FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
  return problem ? new UserError(`${file}: ${problem}.`) : error;
}

/** Also finds a missing file before any work is done. */
export function totalSize(files: string[]): number {
  return files.reduce((sum, file) => {
    try {
      return sum + statSync(file).size;
    } catch (error) {
      throw explainFileError(error, file);
    }
  }, 0);
}

export async function* readChunks(file: string, onChunk: (bytes: number) => void): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) {
      onChunk(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw explainFileError(error, file);
  }
}
