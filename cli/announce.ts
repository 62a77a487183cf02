import type { AddedDefinition } from '@/lib/tools/add-definitions';
import { UserError } from '@/lib/user-error';
import { readToolFile } from './scan-tools';
import { callServer, type ServerOptions } from './server-client';
import { plural, print, visible } from './terminal';

interface Options extends ServerOptions {
  agent: string;
  commit?: string;
  json?: boolean;
}

const WARNINGS: Partial<Record<AddedDefinition['standing'], string>> = {
  changed: 'already in traffic, so its alert stays until a review',
  rejected: 'a reviewer has rejected it',
};

function reportLine({ tool, hash, isNew, standing, verdict }: AddedDefinition): string[] {
  const notes = [isNew && 'new', WARNINGS[standing], verdict !== 'ok' && `the audit says ${verdict}`].filter(Boolean);
  return notes.length > 0 ? [`${hash.slice(0, 8)} ${visible(tool)}: ${notes.join('; ')}`] : [];
}

/** Exits 1 when a reviewer has rejected one of the definitions, so that a pipeline does not ship it again. */
export async function run(files: string[], options: Options): Promise<number> {
  const commit = options.commit || process.env.GITHUB_SHA || process.env.CI_COMMIT_SHA;
  if (!commit) throw new UserError('Name the release with --commit, as in --commit "$(git rev-parse HEAD)".');
  // One request, so that a bad file announces nothing.
  const tools = (await Promise.all(files.map(readToolFile))).flat();
  const path = `tools/announce?${new URLSearchParams({ agent: options.agent, commit })}`;
  const request = { method: 'POST', body: JSON.stringify(tools), redirect: 'error' } as const;
  const { items } = await callServer<{ items: AddedDefinition[] }>(options, path, request);
  const fresh = items.filter(({ isNew }) => isNew).length;
  const summary = `${plural(items.length, 'definition')} announced for ${visible(options.agent)}, ${fresh} new.`;
  const lines = options.json ? items.map((item) => JSON.stringify(item)) : [...items.flatMap(reportLine), summary];
  await print(lines.join('\n'));
  return items.some(({ standing }) => standing === 'rejected') ? 1 : 0;
}
