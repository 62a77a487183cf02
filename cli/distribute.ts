import { join } from 'node:path';
import pg from 'pg';
import {
  distributeTable,
  joinCluster,
  type Node,
  shardCountInUse,
  shardedTables,
  shardsByWorker,
} from '@/lib/db/sharding';
import { UserError } from '@/lib/user-error';
import { openDatabase } from '@/server/database';
import { PACKAGE_ROOT } from '@/server/paths';
import { readSettings } from '@/server/settings';
import { plural, print } from './terminal';

interface DistributeOptions {
  worker?: string[];
  coordinator?: string;
  shards?: string;
}

const DEFAULT_SHARDS = 32;
const MAX_SHARDS = 1024;

function toNode(address: string): Node {
  const [, host, port = '5432'] = address.match(/^([\w.-]+)(?::(\d{1,5}))?$/) ?? [];
  if (!host) throw new UserError(`"${address}" is not a node's address; write HOST or HOST:PORT.`);
  return { host, port: Number(port) };
}

async function distribute(workers: Node[], coordinator?: Node, asked?: number): Promise<void> {
  await joinCluster(workers, coordinator);
  const shards = (await shardCountInUse()) ?? asked ?? DEFAULT_SHARDS;
  if (asked && asked !== shards) throw new UserError(`This database already has ${plural(shards, 'shard')} a table.`);
  for (const table of shardedTables(join(PACKAGE_ROOT, 'prisma'))) {
    console.error(`Sharding ${table.table} by ${table.column}`);
    await distributeTable(table, shards);
  }
  for (const { host, port, shards, size } of await shardsByWorker()) {
    await print(`${host}:${port} holds ${plural(shards, 'shard')}, ${size}.`);
  }
}

export async function run({ worker = [], coordinator, shards }: DistributeOptions): Promise<number> {
  const settings = readSettings();
  if (!settings.DATABASE_URL) throw new UserError('Set DATABASE_URL to the database on the Citus coordinator.');
  if (shards && !(/^[1-9]\d*$/.test(shards) && Number(shards) <= MAX_SHARDS)) {
    throw new UserError(`--shards must be a whole number from 1 to ${MAX_SHARDS}.`);
  }
  const nodes = [worker.map(toNode), coordinator ? toNode(coordinator) : undefined] as const;
  const stops: (() => Promise<unknown>)[] = [];
  try {
    await openDatabase(settings, (stop) => stops.push(stop));
    await distribute(...nodes, shards ? Number(shards) : undefined);
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new UserError(`Citus answered: ${error.message}. Nothing is lost; mend that and run this again.`);
  } finally {
    for (const stop of stops) await stop();
  }
  return 0;
}
