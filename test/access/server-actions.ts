import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeReply } from 'next/dist/compiled/react-server-dom-turbopack/client.edge';
import { ROOT } from '../support/server';
import type { Visitor } from './support';

const manifest = join(ROOT, process.env.HEADWATER_BUILD_DIR ?? '.next', 'server/server-reference-manifest.json');

/** Every action that the build will answer to. */
export const BUILT_ACTIONS = Object.entries<{ exportedName: string; workers: object }>(
  JSON.parse(readFileSync(manifest, 'utf8')).node,
).map(([id, { exportedName, workers }]) => ({
  id,
  name: exportedName,
  page: Object.keys(workers)[0]
    .replace(/^app|\/page$/g, '')
    .replace(/\[\w+]/g, 'default'),
}));

export function formOf(fields: Record<string, string> = {}) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

/** As the browser does. */
export async function callAction(caller: Visitor, name: string, args: unknown[], headers = {}) {
  const action = BUILT_ACTIONS.find((built) => built.name === name);
  if (!action) throw new Error(`There is no action ${name}`);
  const body = await encodeReply(args);
  return caller.fetch(action.page, { method: 'POST', body, headers: { 'next-action': action.id, ...headers } });
}
