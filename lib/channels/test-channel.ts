import { randomUUID } from 'node:crypto';
import type { Access } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import type { AlertMessage } from '@/lib/alerts/message';
import { db } from '@/lib/db/client';
import { attempt } from './attempt';
import { findChannel } from './save-channel';

export interface TestResult {
  delivered: boolean;
  result: string;
}

function testMessage({ project, actor }: Access): AlertMessage {
  const [id, time] = [randomUUID(), new Date().toISOString()];
  return {
    ...{ id, time, event: 'test', actor: actor.name, project: project.slug },
    alert: {
      ...{ id, rule: 'test', severity: 'low', status: 'open', agent: '', tool: '', target: '', count: 0 },
      title: 'A message from Headwater',
      sentence: 'This channel works. No alert stands behind this message.',
      assignee: null,
      firstSeenAt: time,
      lastSeenAt: time,
    },
  };
}

/** Sends at once and only once, so that the admin sees the answer. It is logged like any delivery. */
export async function testChannel(access: Access, id: string): Promise<TestResult | undefined> {
  const channel = await findChannel(access, id);
  if (!channel) return undefined;
  await logAccess(access, 'channel.test', channel.name);
  const message = testMessage(access);
  const answer = await attempt(channel, message);
  const delivered = typeof answer === 'string';
  const result = delivered ? answer : answer.message;
  const status = delivered ? 'delivered' : 'failed';
  await db().delivery.createMany({
    data: { projectId: channel.projectId, channelId: id, alertId: '', message, status, result, attempts: 1 },
  });
  return { delivered, result };
}
