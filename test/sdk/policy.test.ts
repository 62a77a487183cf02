import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve, setUp } from './support';

const suspended = { agents: { shop: { tools: { post: { suspended: true } } } } };

/** As when a frozen process wakes, which makes the next call wait for a refresh. */
function skipAhead() {
  const later = Date.now() + 60_000;
  const clock = vi.spyOn(Date, 'now').mockReturnValue(later);
  onTestFinished(() => clock.mockRestore());
}

test('the first call waits for the policy, and the last good one holds while the server is away', async () => {
  const answers = [
    (response) => response.setHeader('etag', '"1"').end(JSON.stringify({ agent: 'shop', config: suspended })),
    (response) => response.writeHead(304).end(),
    (response) => response.writeHead(503).end(),
    (response) => response.end('<html>'),
    (response) => response.destroy(),
  ];
  const asked = [];
  const url = await serve((request, _, response) =>
    request.method === 'GET' ? answers[asked.push(request.headers) - 1](response) : response.end(),
  );
  const { tool, errors } = await setUp({ url, policyKey: 'policy-key' });
  for (const _ of answers) {
    expect(await tool('post', () => 1)({})).toMatchObject({ code: 'blocked' });
    skipAhead();
  }
  expect(asked[1]).toMatchObject({
    authorization: 'Bearer policy-key',
    'if-none-match': '"1"',
    'x-headwater-mode': 'enforce',
  });
  expect(errors).toHaveLength(3);
});

test('a file is read as people save it, read again when it changes, and kept when it breaks', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'headwater-policy-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const policy = join(folder, 'policy.yaml');
  writeFileSync(policy, '\ufeff# Ours\r\n\r\nagents:\r\n  shop:\r\n    tools:\r\n      post: { suspended: true }\r\n');
  const { tool, errors } = await setUp({ policy });
  const statusWith = async (text) => {
    writeFileSync(policy, text);
    skipAhead();
    return (await tool('post', () => 1)({})).status;
  };
  expect((await tool('post', () => 1)({})).status).toBe('error');
  expect(await statusWith('agents: [')).toBe('error');
  // An editor empties a file before it writes it.
  expect(await statusWith('')).toBe('error');
  expect(errors).toHaveLength(2);
  expect(await statusWith('{"agents": {"shop": {}}}')).toBe('success');
});

test('a policy that is not valid stops the start, and says why', async () => {
  await expect(setUp({ tools: { post: { suspend: true } } })).rejects.toThrow(/suspend.*\n.*tools\.post/);
  await expect(setUp({ policy: { agents: { shopp: {} } } })).rejects.toThrow(/no entry for the agent shop/);
});
