import { UserError } from '@/lib/user-error';
import { runUntilSignal } from '@/server/lifetime';
import { readSettings } from '@/server/settings';
import { PARTS, type Part, startServer } from '@/server/start';

interface ServeOptions {
  only?: string;
  dev?: boolean;
}

export async function run({ only, dev = false }: ServeOptions): Promise<void> {
  const parts = (only?.split(',') ?? PARTS) as Part[];
  if (!parts.every((part) => PARTS.includes(part))) throw new UserError(`--only takes some of ${PARTS.join(',')}.`);
  const settings = readSettings();
  await runUntilSignal(async (onStop) => {
    const { url, setupToken } = await startServer(settings, { parts, dev }, onStop);
    console.log(`Headwater is running at ${url}`);
    if (setupToken) console.log(`Create the first admin with this one-time link:\n  ${url}/setup?token=${setupToken}`);
  });
}
