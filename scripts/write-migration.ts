// Usage: npm run migration -- NAME [REVISION]
// Writes the SQL that leads from the schema at a git revision, or from nothing, to the schema in the work tree.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { startTemporaryPostgres } from '@/lib/db/embedded/temporary';
import { diffSchemas, readSchema, type SchemaFile } from './schema-diff';

function readSchemaAt(revision: string): SchemaFile[] {
  const git = (...args: string[]): string => execFileSync('git', args, { encoding: 'utf8' });
  return git('ls-tree', '--name-only', revision, 'prisma/')
    .split('\n')
    .filter((path) => path.endsWith('.prisma'))
    .map((path) => ({ path, content: git('show', `${revision}:${path}`) }));
}

const [name, revision] = process.argv.slice(2);
if (!name) throw new Error('Name the migration, as in: npm run migration -- 0003_labels HEAD');
const from = revision ? readSchemaAt(revision) : [];
const postgres = await startTemporaryPostgres();
const sql = await diffSchemas(from, readSchema(), postgres.url).finally(postgres.stop);
mkdirSync(`prisma/migrations/${name}`, { recursive: true });
writeFileSync(`prisma/migrations/${name}/migration.sql`, sql);
