// Prisma's native schema engine is a download that fails on closed networks, so this loads its WebAssembly build.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type { DiffTarget, SchemaEngine } from '@prisma/schema-engine-wasm';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';

export interface SchemaFile {
  path: string;
  content: string;
}

export function readSchema(): SchemaFile[] {
  return readdirSync('prisma')
    .filter((name) => name.endsWith('.prisma'))
    .map((name) => ({ path: `prisma/${name}`, content: readFileSync(`prisma/${name}`, 'utf8') }));
}

async function loadEngine(schema: SchemaFile[], connectionString: string): Promise<SchemaEngine> {
  const entry = pathToFileURL(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const wasm = readFileSync(new URL('schema_engine_bg.wasm', entry));
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg({ connectionString, allowExitOnIdle: true }));
  return glue.SchemaEngine.new({ datamodels: schema.map(({ path, content }) => [path, content]) }, () => {}, adapter);
}

/** The engine only asks the database for its version. */
export async function diffSchemas(from: SchemaFile[], to: SchemaFile[], databaseUrl: string): Promise<string> {
  const target = (files: SchemaFile[]): DiffTarget =>
    files.length ? { tag: 'schemaDatamodel', files } : { tag: 'empty' };
  const engine = await loadEngine(to, databaseUrl);
  const filters = { externalTables: [], externalEnums: [] };
  const { stdout } = await engine.diff({ from: target(from), to: target(to), script: true, exitCode: null, filters });
  return stdout ?? '';
}
