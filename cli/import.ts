import type { ImportSummary } from '@/lib/evidence/import';
import { readChunks, totalSize } from './input-files';
import { createProgress } from './progress';
import { callServer, type ServerOptions } from './server-client';
import { plural, print } from './terminal';

export async function run(files: string[], options: ServerOptions): Promise<number> {
  const progress = createProgress(totalSize(files));
  let exitCode = 0;
  for (const file of files) {
    const upload = { method: 'POST', body: readChunks(file, progress.advance), duplex: 'half', redirect: 'error' };
    const path = `import?${new URLSearchParams({ name: file })}`;
    const { records, rejected, problems } = await callServer<ImportSummary>(
      options,
      path,
      upload as unknown as RequestInit,
    ).finally(progress.clear);
    await print(`${file}: ${plural(records, 'record')} stored${rejected ? `, ${rejected} rejected` : ''}.`);
    for (const problem of problems) console.error(problem);
    if (rejected > 0) exitCode = 2;
  }
  return exitCode;
}
