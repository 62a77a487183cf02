import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { plainLabel } from '@/lib/sensitive/plain-name';

export const regressionRunSchema = z.object({
  agent: z.string().min(1).max(200),
  passed: z.int32().min(0),
  failed: z.int32().min(0),
});

export const recordedRunSchema = regressionRunSchema.omit({ agent: true }).extend({ ranAt: z.date() });

export type RegressionRun = z.infer<typeof recordedRunSchema>;

const select = { passed: true, failed: true, ranAt: true } as const;

/** Notes that an agent's regression cases ran just now, for its posture. */
export async function recordRegressionRun(
  access: Access,
  run: z.input<typeof regressionRunSchema>,
): Promise<RegressionRun> {
  const projectId = demand(access, 'triage');
  const { agent: given, ...counts } = regressionRunSchema.parse(run);
  const agent = plainLabel(given);
  const recorded = await db().regressionRun.create({ data: { projectId, agent, ...counts }, select });
  await logAccess(access, 'regression.record', agent);
  return recorded;
}

export async function lastRegressionRun(access: Access, agent: string): Promise<RegressionRun | undefined> {
  const where = { projectId: demand(access, 'read-names'), agent };
  return (
    (await db().regressionRun.findFirst({ where, select, orderBy: [{ ranAt: 'desc' }, { id: 'desc' }] })) ?? undefined
  );
}
