// Installs and builds whatever is missing or stale. It runs before anything is installed, so it imports only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

function fingerprint(paths) {
  const hash = createHash('sha256');
  const files = paths
    .filter(existsSync)
    .flatMap((path) =>
      statSync(path).isFile() ? path : readdirSync(path, { recursive: true }).map((name) => join(path, name)),
    )
    .filter((path) => statSync(path).isFile());
  for (const file of files.sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** Runs Node with these arguments, unless the output was made from the same inputs. */
function make(label, output, inputs, args) {
  const stamp = join(output, '.inputs');
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;
  console.error(`${label}…`);
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2], env });
  if (status !== 0) {
    console.error(`${label} failed; the lines above say why.`);
    process.exit(1);
  }
  writeFileSync(stamp, current);
}

const shared = ['lib', 'package.json', 'package-lock.json', 'tsconfig.json'];
const schemaFiles = readdirSync('prisma')
  .filter((name) => name.endsWith('.prisma'))
  .map((name) => join('prisma', name));
const npm = process.env.npm_execpath;

// As `prepare`, this follows npm's own install, which leaves out the build tools only when it is global.
if (
  process.env.npm_lifecycle_event === 'prepare' &&
  process.env.npm_command !== 'pack' &&
  existsSync('node_modules/esbuild')
) {
  writeFileSync('node_modules/.inputs', fingerprint(['package-lock.json']));
}

// Without scripts: no dependency needs its own, and Prisma's downloads an engine, which fails on a closed network.
if (npm)
  make(
    'Installing',
    'node_modules',
    ['package-lock.json'],
    [npm, 'ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
  );
make(
  'Generating the database client',
  'lib/db/generated',
  [...schemaFiles, 'package-lock.json'],
  ['scripts/generate-client.js'],
);
make('Building the command', 'dist', [...shared, 'cli', 'collector', 'server'], ['scripts/build-cli.js']);
if (!process.argv.includes('--no-pages')) {
  make('Building the SDK', 'sdk/dist', [...shared, 'sdk/src', 'sdk/package.json'], ['scripts/build-sdk.js']);
  const pageInputs = [...shared, 'app', 'components', 'instrumentation.ts', 'next.config.js'];
  make('Building the dashboard', '.next', pageInputs, ['node_modules/next/dist/bin/next', 'build']);
}
