import type { Server } from './server';

/** Every row of every table as text, with binary columns as their raw bytes. */
export async function dumpDatabase(server: Server) {
  const tables = await server.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  let dump = '';
  for (const { tablename } of tables) {
    for (const row of await server.sql(`SELECT * FROM "${tablename}"`)) {
      dump += Object.values(row).map((value) => (Buffer.isBuffer(value) ? value.toString() : JSON.stringify(value)));
    }
  }
  return dump;
}
