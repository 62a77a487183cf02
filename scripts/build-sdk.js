import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { build } from 'esbuild';

const { exports, dependencies, peerDependencies } = JSON.parse(readFileSync('sdk/package.json', 'utf8'));
const TYPES = 'sdk/dist/types';
const EMITTED = 'sdk/dist/emitted';
const entries = Object.values(exports).map((entry) => ({
  source: entry.types.replace(/^\.\/dist\/types\/|\.d\.ts$/g, ''),
  name: posix.basename(entry.default, '.js'),
}));

rmSync('sdk/dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: entries.map(({ source, name }) => ({ in: `${source}.ts`, out: name })),
  outdir: 'sdk/dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node26',
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  metafile: true,
  logLevel: 'warning',
});
const undeclared = Object.keys(metafile.inputs).find((path) => path.includes('node_modules'));
if (undeclared) throw new Error(`The SDK imports ${undeclared}. Add its package to sdk/package.json.`);
copyFileSync('LICENSE', 'sdk/dist/LICENSE');

/** Keeps a module's declarations and those that they import, with paths that Node's resolution can follow. */
function keepTypes(module, kept = new Set()) {
  if (kept.size === kept.add(module).size) return;
  const text = readFileSync(join(EMITTED, `${module}.d.ts`), 'utf8');
  const linked = text.replace(/(?<=(?:from |import\()['"])(?:@\/|\.)[^'"]+/g, (specifier) => {
    const folder = posix.dirname(module);
    const target = specifier.startsWith('@/') ? specifier.slice(2) : posix.join(folder, specifier);
    keepTypes(target, kept);
    return `./${posix.relative(folder, target)}.js`;
  });
  mkdirSync(dirname(join(TYPES, module)), { recursive: true });
  writeFileSync(join(TYPES, `${module}.d.ts`), linked);
}

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'sdk', '--outDir', EMITTED], {
  stdio: 'inherit',
});
for (const { source } of entries) keepTypes(source);
rmSync(EMITTED, { recursive: true });
