import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@/lib/user-error';
import { pool, transaction } from './pool';

export interface ShardedTable {
  table: string;
  column: string;
}

export interface Node {
  host: string;
  port: number;
}

const SHARDED_MODEL = /^\/\/\/.*Sharded by ([a-z ]+)\..*\n(?:\/\/\/.*\n)*model [^}]*?@@map\("(\w+)"\)/gm;

/** The schema's comments are the one list: "Sharded by session key." names the column `session_key`. */
export function shardedTables(schemaFolder: string): ShardedTable[] {
  const schema = readdirSync(schemaFolder)
    .filter((name) => name.endsWith('.prisma'))
    .map((name) => readFileSync(join(schemaFolder, name), 'utf8').replaceAll('\r', '').replaceAll('"{}"', ''))
    .join('\n');
  return Array.from(schema.matchAll(SHARDED_MODEL), ([, words = '', table = '']) => ({
    table,
    column: words.replaceAll(' ', '_'),
  }));
}

/** Citus keeps its list of nodes for each database. */
export async function joinCluster(workers: Node[], coordinator?: Node): Promise<void> {
  const { rows } = await pool().query("SELECT FROM pg_available_extensions WHERE name = 'citus'");
  if (rows.length === 0) throw new UserError('The database in DATABASE_URL does not have the Citus extension.');
  await pool().query('CREATE EXTENSION IF NOT EXISTS citus');
  if (coordinator)
    await pool().query('SELECT citus_set_coordinator_host($1, $2)', [coordinator.host, coordinator.port]);
  for (const { host, port } of workers) await pool().query('SELECT citus_add_node($1, $2)', [host, port]);
  const active = await pool().query('SELECT FROM citus_get_active_worker_nodes()');
  if (active.rowCount === 0) throw new UserError('This database has no Citus workers; name each with --worker.');
}

/**
 * Moves a table's rows to the workers in one transaction, while writes to it wait. Tables with the same number of
 * shards are co-located, so a session's rows share a worker.
 */
export async function distributeTable({ table, column }: ShardedTable, shards: number): Promise<void> {
  await transaction(async (sql) => {
    const known = await sql.query('SELECT FROM pg_dist_partition WHERE logicalrelid = $1::regclass', [table]);
    if (known.rowCount) return;
    await sql.query("SELECT set_config('citus.shard_count', $1, true)", [`${shards}`]);
    await sql.query('SELECT create_distributed_table($1, $2)', [table, column]);
  });
  // The coordinator's copy is never read again, and would outlive retention and erasure.
  await pool().query('SELECT truncate_local_data_after_distributing_table($1)', [table]);
}

/** Of the tables that are sharded already. */
export async function shardCountInUse(): Promise<number | undefined> {
  const { rows } = await pool().query<{ shards: number }>(
    "SELECT shard_count::int AS shards FROM citus_tables WHERE citus_table_type = 'distributed' LIMIT 1",
  );
  return rows[0]?.shards;
}

export async function shardsByWorker(): Promise<(Node & { shards: number; size: string })[]> {
  const { rows } = await pool().query(
    `SELECT nodename AS host, nodeport AS port, count(*)::int AS shards, pg_size_pretty(sum(shard_size)) AS size
     FROM citus_shards GROUP BY 1, 2 ORDER BY 1, 2`,
  );
  return rows;
}
