import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { BIN, cleanEnv } from './server';

export async function headwater(args: string[], env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { env: { ...cleanEnv(), ...env } as NodeJS.ProcessEnv });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  const lines = () =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { code, stdout, stderr, lines };
}

/** Deleted when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'headwater-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function temporaryFile(name: string, content: string | Buffer) {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}
