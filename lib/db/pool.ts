import pg from 'pg';
import { singleton } from '@/lib/singleton';

/** A pool, or one connection in a transaction. */
export type Sql = Pick<pg.ClientBase, 'query'>;

export const pool = singleton('pool', () => {
  const created = new pg.Pool({
    connectionString: process.env.DATABASE_URL,
    application_name: 'headwater',
    max: 12,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
  });
  // A lost connection fails its query, which reports it. Unheard, the event would end the process.
  created.on('error', () => {});
  created.on('connect', (client) => client.on('error', () => {}));
  return created;
});

export async function transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
  const client = await pool().connect();
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, and works even when it is broken.
    client.release(true);
    throw error;
  }
}
