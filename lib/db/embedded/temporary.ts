import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type EmbeddedPostgres, startEmbeddedPostgres } from './start';

/** For tests and scripts. Stopping it deletes it. */
export async function startTemporaryPostgres(): Promise<EmbeddedPostgres> {
  const folder = mkdtempSync(join(tmpdir(), 'headwater-'));
  const { url, stop } = await startEmbeddedPostgres(folder);
  return { url, stop: () => stop().finally(() => rmSync(folder, { recursive: true, force: true })) };
}
