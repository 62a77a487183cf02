import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compress, decompress } from '@/lib/evidence/compression';
import { UserError } from '@/lib/user-error';

export interface Spooled {
  start: number;
  length: number;
  isCompressed: boolean;
}

/** Holds bytes for later: the first in memory, the rest on disk, and compressed once there are many. */
export interface Spool {
  put(bytes: Buffer): Spooled;
  get(place: Spooled): Buffer;
  close(): void;
}

const MEMORY_BYTES = 48 * 2 ** 20;
/** Compressing makes a scan a tenth slower, which is worth it only when the disk might fill. */
const PLAIN_BYTES = 2 ** 30;

/** Unlinked at once, so that no recorded text is left behind, however the process ends. */
function openTemporaryFile(): number {
  const path = join(tmpdir(), `headwater-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}

export function createSpool(memoryBytes = MEMORY_BYTES, plainBytes = PLAIN_BYTES): Spool {
  const memory = Buffer.allocUnsafe(memoryBytes);
  let file: number | undefined;
  let end = 0;

  function write(bytes: Buffer): void {
    try {
      file ??= openTemporaryFile();
      writeFileSync(file, bytes);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new UserError(`Input this large needs room in ${tmpdir()} (${code}); set TMPDIR to another folder.`);
    }
  }

  function read({ start, length }: Spooled): Buffer {
    if (file === undefined || start < memoryBytes) return memory.subarray(start, start + length);
    const bytes = Buffer.allocUnsafe(length);
    readSync(file, bytes, 0, length, start - memoryBytes);
    return bytes;
  }

  return {
    put(given) {
      const isCompressed = end >= plainBytes;
      const bytes = isCompressed ? compress(given) : given;
      const fits = file === undefined && end + bytes.length <= memoryBytes;
      const start = fits ? end : Math.max(end, memoryBytes);
      if (fits) bytes.copy(memory, start);
      else write(bytes);
      end = start + bytes.length;
      return { start, length: bytes.length, isCompressed };
    },
    get: (place) => (place.isCompressed ? decompress(read(place)) : read(place)),
    close: () => file === undefined || closeSync(file),
  };
}
