import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { type Access, demand, ROLE_PERMISSIONS } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { ingestStatus } from '@/lib/evidence/status';
import { toJsonRequest } from '@/lib/otlp/encode';
import { createProject } from '@/lib/projects/create-project';
import { configSchema } from '@/lib/rules/config';
import { saveConfig } from '@/lib/tuning/save-config';
import { record } from './record';
import { AGENTS, WEEK, weekUntil } from './week';

export const loadedDemoSchema = z.object({
  project: z.string().describe('The slug of the demo project'),
  sessions: z.int(),
  spans: z.int(),
  analysed: z.boolean().describe('False when the worker is still at it'),
});
export type LoadedDemo = z.infer<typeof loadedDemoSchema>;

/** The collector's own entry point. */
type Receive = (projectId: number, endpoint: 'traces', encoding: 'json', body: Buffer) => Promise<unknown>;

const SESSIONS_A_REQUEST = 20;
const ANALYSIS_WAIT_MS = 20_000;

/** A project's members have the same roles in its demo, so loading it gives nobody more than they had. */
async function demoProjectOf(projectId: number): ReturnType<typeof createProject> {
  const source = await db().project.findUniqueOrThrow({ where: { id: projectId }, include: { members: true } });
  if (source.demoOfId) return source;
  const members = source.members.map(({ userId, role }) => ({ userId, role }));
  const name = source.slug === 'default' ? 'Demo' : `Demo of ${source.name}`.slice(0, 80);
  return createProject({ name, members, demoOfId: projectId });
}

async function isAnalysedSoon(access: Access): Promise<boolean> {
  for (const deadline = Date.now() + ANALYSIS_WAIT_MS; Date.now() < deadline; await sleep(200)) {
    if ((await ingestStatus(access)).pendingAnalysis === 0) return true;
  }
  return false;
}

/** Sends a week of traffic to the project's demo. Within a week of the last load it is a resend, and adds nothing. */
export async function loadDemo(access: Access, receive: Receive): Promise<LoadedDemo> {
  const { id, slug, name, createdAt } = await demoProjectOf(demand(access, 'tune'));
  const inDemo: Access = { project: { id, slug, name }, actor: access.actor, permissions: ROLE_PERMISSIONS.admin };
  await logAccess(access, 'demo.load', slug);
  // Only the first time, so that what people have tried out since is kept.
  await saveConfig(inDemo, "The demo's audiences and tool policies", (config, version) =>
    version > 0
      ? config
      : configSchema.parse({
          agents: Object.fromEntries(AGENTS.map((agent) => [agent.name, agent.config])),
          // The demo's agents fall silent as soon as it is loaded.
          rules: { 'telemetry-silent': { enabled: false } },
        }),
  );

  const age = Math.max(0, Date.now() - createdAt.getTime());
  const conversations = weekUntil(createdAt.getTime() + age - (age % WEEK));
  let spanCount = 0;
  for (let first = 0; first < conversations.length; first += SESSIONS_A_REQUEST) {
    const spans = conversations.slice(first, first + SESSIONS_A_REQUEST).flatMap(record);
    await receive(id, 'traces', 'json', Buffer.from(JSON.stringify(toJsonRequest(spans))));
    spanCount += spans.length;
  }
  return { project: slug, sessions: conversations.length, spans: spanCount, analysed: await isAnalysedSoon(inDemo) };
}
