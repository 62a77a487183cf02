import type { LoadedDemo } from '@/lib/demo/load-demo';
import { projectPath } from '@/lib/views/paths';
import { callServer, type ServerOptions, serverUrl } from './server-client';
import { plural, print } from './terminal';

/** On the server's own machine no key is needed, since whoever can open the database could do anything. */
async function loadAsOperator(): Promise<LoadedDemo> {
  const [{ asOperator }, { loadDemo }, { receive }] = await Promise.all([
    import('@/server/operator'),
    import('@/lib/demo/load-demo'),
    import('@/collector/receive'),
  ]);
  return asOperator((access) => loadDemo(access, receive));
}

export async function run(options: ServerOptions): Promise<number> {
  console.error('Sending a week of traffic from three agents…');
  const { project, sessions, spans, analysed } = await (options.url || process.env.HEADWATER_API_KEY
    ? callServer<LoadedDemo>(options, 'demo', { method: 'POST' })
    : loadAsOperator());
  await print(
    `The demo holds ${plural(sessions, 'session')} and ${plural(spans, 'span')}: ${serverUrl(options)}${projectPath(project)}`,
  );
  if (!analysed) console.error('Its alerts will appear as the server analyses it.');
  return 0;
}
