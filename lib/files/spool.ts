import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '@/lib/user-error';

export interface Spooled {
  start: number;
  length: number;
}

/** Holds bytes for later: the first in memory, the rest on disk. */
export interface Spool {
  put(bytes: Buffer): Spooled;
  get(place: Spooled): Buffer;
  close(): void;
}

const MEMORY_BYTES = 48 * 2 ** 20;

/** Unlinked at once, so that no recorded text is left behind, however the process ends. */
function openTemporaryFile(): number {
  const path = join(tmpdir(), `headwater-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}

export function createSpool(memoryBytes = MEMORY_BYTES): Spool {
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

  return {
    put(bytes) {
      const fits = file === undefined && end + bytes.length <= memoryBytes;
      const start = fits ? end : Math.max(end, memoryBytes);
      if (fits) bytes.copy(memory, start);
      else write(bytes);
      end = start + bytes.length;
      return { start, length: bytes.length };
    },
    get({ start, length }) {
      if (file === undefined || start < memoryBytes) return memory.subarray(start, start + length);
      const bytes = Buffer.allocUnsafe(length);
      readSync(file, bytes, 0, length, start - memoryBytes);
      return bytes;
    },
    close: () => file === undefined || closeSync(file),
  };
}
