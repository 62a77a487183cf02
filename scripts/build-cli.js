import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    main: 'cli/main.ts',
    'analysis-thread': 'server/analysis-thread.ts',
    'backtest-thread': 'server/backtest-thread.ts',
    'search-thread': 'server/search-thread.ts',
  },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});
