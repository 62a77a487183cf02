import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';
const { dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
/** Every scan loads these, and finding their hundreds of files would be much of its start. */
const BUNDLED = ['commander', 'lru-cache', 'protobufjs', 'tldts', 'yaml', 'zod'];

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
  target: 'node26',
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !BUNDLED.includes(name)),
  // Those written as CommonJS call `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  logLevel: 'warning',
});
