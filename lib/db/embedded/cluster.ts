import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@/lib/user-error';
import { findBinaries, type Owner } from './binaries';

const SETTINGS = `
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
timezone = 'UTC'
max_wal_size = 2GB
random_page_cost = 1.1
jit = off
log_min_error_statement = panic
log_checkpoints = off
`;

/** One private Postgres cluster in a data folder. */
export interface Cluster {
  url(port: number): string;
  runningPort(): Promise<number | undefined>;
  start(port: number): Promise<void>;
  stop(): Promise<void>;
}

/** Postgres refuses to run as root. */
function chooseOwner(home: string): Owner {
  if (process.getuid?.() !== 0) return {};
  const existing = fs.statSync(home, { throwIfNoEntry: false });
  if (existing?.uid) return { uid: existing.uid, gid: existing.gid };
  const user = /^postgres:/m.test(fs.readFileSync('/etc/passwd', 'utf8')) ? 'postgres' : 'nobody';
  const id = (flag: string): number => Number(execFileSync('id', [flag, user], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function openCluster(dataFolder: string): Promise<Cluster> {
  const home = join(dataFolder, 'postgres');
  const owner = chooseOwner(home);
  const own = (path: string): void => void (owner.uid && fs.chownSync(path, owner.uid, owner.gid ?? 0));
  const read = (name: string): string => fs.readFileSync(join(home, name), 'utf8').trim();
  fs.mkdirSync(home, { recursive: true, mode: 0o700 });
  own(home);
  if (owner.uid) fs.chmodSync(dataFolder, fs.statSync(dataFolder).mode | 0o011);

  const isNew = !fs.existsSync(join(home, 'data'));
  const binaries = findBinaries(dataFolder, owner, isNew ? undefined : Number(read('data/PG_VERSION')));
  // Postgres's user may be unable to enter the parents of its own folder, as under /root. So it inherits the folder open.
  const isInherited = Boolean(owner.uid) && process.platform === 'linux';
  const inHome = (name: string): string => join(isInherited ? '/proc/self/fd/3' : home, name);

  async function succeeds(program: string, ...args: string[]): Promise<boolean> {
    const output = fs.openSync(join(home, 'control.log'), 'w');
    const folder = isInherited ? [fs.openSync(home, 'r')] : [];
    const child = spawn(join(binaries, program), args, {
      ...owner,
      cwd: '/',
      // Without the server's environment, which holds its keys.
      env: { PATH: process.env.PATH, LC_ALL: 'C', SystemRoot: process.env.SystemRoot, NODE_ENV: 'production' },
      stdio: ['ignore', output, output, ...folder],
    });
    const [code] = await once(child, 'exit').finally(() => [output, ...folder].map((file) => fs.closeSync(file)));
    return code === 0;
  }

  if (isNew) {
    fs.writeFileSync(join(home, 'password'), randomBytes(24).toString('hex'), { mode: 0o600 });
    own(join(home, 'password'));
    // Made under another name, so that an interrupted first start leaves nothing half made.
    fs.rmSync(join(home, 'new'), { recursive: true, force: true });
    const options = [
      '-U',
      'headwater',
      '-A',
      'scram-sha-256',
      '--pwfile',
      inHome('password'),
      '-E',
      'UTF8',
      '--no-locale',
    ];
    if (!(await succeeds('initdb', '-D', inHome('new'), ...options))) {
      throw new UserError(`The embedded database could not be created; ${join(home, 'control.log')} says why.`);
    }
    fs.appendFileSync(join(home, 'new/postgresql.conf'), SETTINGS);
    fs.renameSync(join(home, 'new'), join(home, 'data'));
  }

  const control = (...args: string[]): Promise<boolean> => succeeds('pg_ctl', '-D', inHome('data'), ...args);
  return {
    url: (port) => `postgresql://headwater:${read('password')}@127.0.0.1:${port}/postgres`,
    runningPort: async () =>
      (await control('status')) ? Number(read('data/postmaster.pid').split('\n')[3]) : undefined,
    async start(port) {
      if (await control('start', '-w', '-t', '600', '-l', inHome('postgres.log'), '-o', `-p ${port}`)) return;
      throw new UserError(`The embedded database did not start; ${join(home, 'postgres.log')} says why.`);
    },
    stop: async () => void (await control('stop', '-w', '-m', 'fast')),
  };
}
