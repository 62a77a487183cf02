import { execFileSync } from 'node:child_process';

execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--schema', 'prisma', '--no-hints'], {
  stdio: ['ignore', 'ignore', 'inherit'],
  // `generate` never runs the schema engine, yet tries to download it unless this names some file.
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
});
