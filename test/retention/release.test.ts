import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readBackupHeader } from '@/lib/backup/restore-backup';
import { readMigration } from '@/lib/db/migrate';
import { signedIn } from '../access/support';
import { headwater, temporaryFolder } from '../support/cli';
import { ROOT, startServer } from '../support/server';
import { asJson, leakAttributes, span } from '../support/spans';
import { type Answers, filesOf, RELEASES } from './release';

const versions = readdirSync(RELEASES).flatMap((name) => name.match(/^(.*)\.backup\.gz$/)?.[1] ?? []);

describe.each(versions)('the database of release %s', (version) => {
  const files = filesOf(version);

  it('has had none of its migrations edited, since a database that has one never runs it again', async () => {
    for (const { name, checksum } of (await readBackupHeader(files.backup)).migrations) {
      const script = readMigration(join(ROOT, 'prisma/migrations'), name).replaceAll('\r\n', '\n');
      const advice = `${name} has changed. Add a migration or, before a release, run: npm run fixture`;
      expect(createHash('sha256').update(script).digest('hex'), advice).toBe(checksum);
    }
  });

  it('opens whole, and takes more', async () => {
    const HEADWATER_DATA = temporaryFolder();
    const restored = await headwater(['restore', files.backup, '--key', files.key], { HEADWATER_DATA });
    expect(restored).toMatchObject({ code: 0, stderr: '' });
    // The user and the keys must come from the database.
    const unset = ['ADMIN_EMAIL', 'ADMIN_PASSWORD', 'INGEST_KEY', 'API_KEY'].map((name) => [`HEADWATER_${name}`, '']);
    const server = await startServer({ HEADWATER_DATA, ...Object.fromEntries(unset) });
    onTestFinished(server.stop);
    const admin = await signedIn(server);
    const { api, pages }: Answers = JSON.parse(readFileSync(files.answers, 'utf8'));
    for (const { method, path, body, status, answer } of api) {
      const response = await admin.api(path, { method, body: JSON.stringify(body) });
      expect({ status: response.status, answer: await response.json() }, path).toMatchObject({ status, answer });
    }
    for (const [path, text] of Object.entries(pages)) {
      expect(await (await admin.fetch(`/p/default${path}`)).text(), path).toContain(text);
    }

    await server.send(asJson(['leak', 'erased'].map((id) => span(leakAttributes(id)))));
    await server.analysed();
    expect((await server.api('sessions/leak')).traceIds).toHaveLength(2);
    expect((await server.request('sessions/erased')).status).toBe(404);
    expect(server.output()).not.toMatch(/failed/i);
  });
});
