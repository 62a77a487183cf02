import fastify from 'fastify';
import { createAdmission } from '@/collector/admission';
import { startGrpcCollector } from '@/collector/grpc';
import { addCollectorRoutes } from '@/collector/http';
import { retrySetAside } from '@/lib/analysis/failures';
import { flushRejections } from '@/lib/evidence/ingest-counts';
import { judgeBacklogs } from '@/lib/monitors/judge-backlog';
import { UserError } from '@/lib/user-error';
import { superviseAnalysis } from './analysis-supervisor';
import { openDatabase } from './database';
import { prepareInstance } from './first-start';
import { addHealthRoutes } from './health';
import type { OnStop } from './lifetime';
import { startNotifications } from './notifications';
import { repeat } from './repeat';
import type { Settings } from './settings';
import { addPages } from './web';

export const PARTS = ['collector', 'worker', 'web'] as const;
export type Part = (typeof PARTS)[number];

function ownUrl({ HEADWATER_URL, HEADWATER_HOST: host, PORT }: Settings): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return new URL(HEADWATER_URL ?? `http://${name.includes(':') ? `[${name}]` : name}:${PORT}`).origin;
}

function explainListenError(port: number, variable: string): (error: Error) => never {
  return ({ message }) => {
    throw new UserError(
      message.includes('EADDRINUSE')
        ? `Port ${port} is already in use; stop the program that has it, or set ${variable} to another port.`
        : `Port ${port} cannot be opened (${message}); check ${variable} and HEADWATER_HOST.`,
    );
  };
}

export async function startServer(
  settings: Settings,
  { parts, dev }: { parts: readonly Part[]; dev: boolean },
  onStop: OnStop,
): Promise<{ url: string; setupToken?: string }> {
  const { HEADWATER_HOST: host, PORT: port, HEADWATER_GRPC_PORT: grpcPort } = settings;
  const url = ownUrl(settings);
  process.env.HEADWATER_URL = url;
  await openDatabase(settings, onStop);
  const setupToken = await prepareInstance(settings, parts.includes('web'));
  onStop(repeat('Counting rejections', 1000, flushRejections));
  onStop(repeat('Watching the backlog', 5000, judgeBacklogs));

  if (parts.includes('worker')) {
    await retrySetAside();
    startNotifications(onStop);
    for (let count = 0; count < settings.HEADWATER_WORKERS; count++) {
      onStop(superviseAnalysis(settings.HEADWATER_ANALYSIS_SECONDS * 1000));
    }
  }

  const app = fastify({ trustProxy: settings.HEADWATER_TRUST_PROXY, requestTimeout: 300_000 });
  addHealthRoutes(app, settings.HEADWATER_METRICS_TOKEN);
  if (parts.includes('web')) await addPages(app, settings, dev);
  if (parts.includes('collector')) {
    const admission = createAdmission(settings.HEADWATER_MAX_BODY_MB * 2 ** 20);
    addCollectorRoutes(app, admission);
    onStop(
      await startGrpcCollector(host, grpcPort, admission).catch(explainListenError(grpcPort, 'HEADWATER_GRPC_PORT')),
    );
  }
  await app.listen({ host, port }).catch(explainListenError(port, 'PORT'));
  onStop(() => app.close());
  return { url, setupToken };
}
