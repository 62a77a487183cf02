import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnv, ROOT } from '../support/server';
import { serve } from './support';

const AGENT = `
import { createHeadwater, type Envelope } from 'headwater-sdk';
import { testAgent } from 'headwater-sdk/testing';
import { z } from 'zod';

const headwater = createHeadwater({ agent: 'shop', policy: { agents: { shop: { audience: 'public' } } } });
const getOrder = headwater.tool(
  { name: 'get_order', description: 'Gets an order.', parameters: z.object({ id: z.number() }) },
  // @ts-expect-error: the arguments have the schema's type.
  ({ id, other }) => ({ id: id.toFixed(), other }),
);
const context = { account: { value: 'AC-771204', source: 'crm', level: 'confidential' } } as const;
const ask = (input: string, session: string): Promise<string> =>
  headwater.turn({ session, input, context }, async (turn) => {
    const envelope: Envelope = await getOrder({ id: 7 });
    return \`\${envelope.status} for \${turn.view('prompt').account?.toUpperCase()}\`;
  });
// @ts-expect-error: there is no such audience.
const wrong: Parameters<typeof createHeadwater>[0] = { agent: 'shop', policy: { agents: { shop: { audience: 'all' } } } };
console.log(await ask('Hi', 's'), (await testAgent(ask, [{ input: 'Hi', succeeds: /success/ }])).taskSuccess);
`;
const ADAPTERS = `
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { ToolSet } from 'ai';
import { createHeadwater } from 'headwater-sdk';
import { guardTools } from 'headwater-sdk/ai';
import { guardMiddleware } from 'headwater-sdk/langchain';
import { guardClient } from 'headwater-sdk/mcp';

const headwater = createHeadwater({ agent: 'shop' });
const tools: ToolSet = await guardTools(headwater, {});
const client: Client = guardClient(headwater, new Client({ name: 'a', version: '1' }));
console.log(tools, typeof client.callTool, guardMiddleware(headwater).name);
`;

test('the packed SDK installs in another project and works there, types included', { timeout: 120_000 }, async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'headwater-sdk-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const sent = [];
  const url = await serve((_, body, response) => response.end(void sent.push(body)));
  const inherited = Object.entries(cleanEnv()).filter(([name]) => !/^npm_/i.test(name));
  const env = { ...Object.fromEntries(inherited), HEADWATER_URL: url, HEADWATER_INGEST_KEY: 'key' };
  const run = (command, ...args) =>
    promisify(execFile)(command, args, { cwd, env }).then(
      ({ stdout }) => stdout.trim(),
      ({ stdout, stderr }) => expect.fail(stdout + stderr),
    );
  // The checkout's copies stand in for the registry. npm still checks them against the declared ranges.
  const install = (names, ...more) =>
    run(
      'npm',
      'install',
      '--offline',
      '--ignore-scripts',
      '--no-audit',
      ...more,
      ...names.map((name) => join(ROOT, 'node_modules', name)),
    );
  const compileAndRun = async (source) => {
    writeFileSync(join(cwd, 'main.ts'), source);
    const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
    await run(process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), 'main.ts', ...flags);
    return run(process.execPath, 'main.js');
  };

  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  const tarball = await run('npm', 'pack', '--offline', '--silent', join(ROOT, 'sdk'));
  const { dependencies, peerDependencies, peerDependenciesMeta } = JSON.parse(
    readFileSync(join(ROOT, 'sdk/package.json')),
  );
  const required = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !peerDependenciesMeta[name]);
  await install([...required, '@types/node'], `./${tarball}`);
  expect(readdirSync(join(cwd, 'node_modules')).join()).not.toMatch(/next|prisma|pg\b|langchain/);

  expect(await compileAndRun(AGENT)).toBe('success for [removed] 1');
  // It ended without a flush.
  expect(sent.join()).toContain('⟦context:account⟧');

  await install(Object.keys(peerDependenciesMeta));
  expect(await compileAndRun(ADAPTERS)).toBe('{} function Headwater');
});
