import { readdirSync, readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { applyMigrations, lockMigrations } from '@/lib/db/migrate';
import { pool, transaction } from '@/lib/db/pool';
import { distributeTable, joinCluster, shardedTables } from '@/lib/db/sharding';
import { headwater } from '../support/cli';
import { CLUSTER, createClusterDatabase, query } from '../support/cluster';
import { BIN, CAPTURES, startServer } from '../support/server';

const tables = shardedTables('prisma');

it('keeps every sharded table fit for Citus, and says when Citus is missing', async () => {
  const schema = readdirSync('prisma').map(
    (name) => name.endsWith('.prisma') && readFileSync(`prisma/${name}`, 'utf8'),
  );
  expect(tables).toHaveLength(schema.join('\n').match(/^\/\/\/.*sharded by/gim).length);

  const server = await startServer({ DATABASE_URL: undefined }, ['--only', 'collector']);
  onTestFinished(() => server.stop());
  for (const { table, column } of tables) {
    const keys = await server.sql("SELECT indexdef FROM pg_indexes WHERE tablename = $1 AND indexdef ~ 'UNIQUE'", [
      table,
    ]);
    expect(keys.length).toBeGreaterThan(0);
    for (const { indexdef } of keys) expect(indexdef).toMatch(new RegExp(`[ (]"?${column}"?[,)]`));
    expect(
      await server.sql(
        "SELECT conname FROM pg_constraint WHERE contype = 'f' AND $1::regclass IN (conrelid, confrelid)",
        [table],
      ),
    ).toEqual([]);
  }

  const refused = await headwater(['distribute'], { DATABASE_URL: server.databaseUrl });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/^headwater: .*Citus/) });
});

it.runIf(CLUSTER)('shards a database in use, with its data, over every worker', async () => {
  const database = await createClusterDatabase(CLUSTER);
  const server = await startServer({ DATABASE_URL: database.url });
  onTestFinished(async () => {
    await server.stop();
    await database.drop();
  });
  const [last, ...captures] = readdirSync(CAPTURES, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const { name } of captures) await server.sendCapture(name);
  const { spans } = await server.analysed();
  const findings = await server.api('findings');

  await database.distribute(BIN);
  await database.distribute(BIN);

  expect((await server.api('findings')).items).toEqual(findings.items);
  for (const worker of database.workers) {
    const [{ result }] = await server.sql(
      `SELECT sum(result::int)::int AS result FROM run_command_on_placements('evidence', 'SELECT count(*) FROM %s')
       WHERE nodename = $1 AND nodeport = $2`,
      [worker.hostname, worker.port],
    );
    expect(result).toBeGreaterThan(0);
  }
  expect(await query(database.url, "SELECT pg_relation_size('evidence')::int AS bytes")).toEqual([{ bytes: 0 }]);
  await server.sendCapture(last.name);
  expect((await server.analysed()).spans).toBeGreaterThan(spans);
});

it.runIf(CLUSTER)('migrates a database that the first release has sharded', async () => {
  const database = await createClusterDatabase(CLUSTER);
  onTestFinished(database.drop);
  process.env.DATABASE_URL = database.url;
  await transaction(async (sql) => {
    await lockMigrations(sql);
    await applyMigrations(sql, 'prisma/migrations', ['0001_initial', '0002_storage']);
  });
  const [coordinator, ...workers] = CLUSTER.map(({ hostname, port }) => ({
    host: hostname,
    port: Number(port) || 5432,
  }));
  await joinCluster(workers, coordinator);
  const existing = await query(database.url, 'SELECT tablename FROM pg_tables');
  for (const table of tables)
    if (existing.some(({ tablename }) => tablename === table.table)) await distributeTable(table, 4);
  await pool().end();
  delete process.env.DATABASE_URL;

  const server = await startServer({ DATABASE_URL: database.url });
  onTestFinished(() => server.stop());
  await server.sendCapture('openinference-openai');
  expect(await server.analysed()).toMatchObject({ spans: 8, setAside: 0 });
  await database.distribute(BIN);
  expect(await server.sql("SELECT FROM citus_tables WHERE citus_table_type = 'distributed'")).toHaveLength(
    tables.length,
  );
});
