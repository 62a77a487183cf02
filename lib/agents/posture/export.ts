import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { findAgent, listAgents } from '@/lib/agents/list-agents';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { csvOf, download } from '@/lib/views/download';

export const postureExportSchema = z.object({
  agent: z.string().overwrite(plainLabel).optional().describe('Every agent, when left out'),
  format: z.enum(['json', 'csv']).default('json'),
});

const COLUMNS = ['checked_at', 'agent', 'owner', 'check', 'title', 'result', 'reason', 'offenders'];

export async function exportPosture(
  access: Access,
  { agent, format }: z.infer<typeof postureExportSchema>,
): Promise<Response | undefined> {
  demand(access, 'read-names');
  const checkedAt = new Date().toISOString();
  const reports =
    agent === undefined
      ? (await listAgents(access, { cursor: 0, limit: Infinity })).items
      : await findAgent(access, agent).then((report) => report && [report]);
  if (!reports) return undefined;
  await logAccess(access, 'posture.export', agent);
  const file = `posture-${checkedAt.slice(0, 10)}.${format}`;
  if (format === 'json') {
    const agents = reports.map(({ name, owner, lastSpanAt, posture }) => ({ name, owner, lastSpanAt, posture }));
    return download(file, JSON.stringify({ checkedAt, agents }, null, 2));
  }
  const rows = reports.flatMap(({ name, owner, posture }) =>
    posture.map(({ id, title, result, reason, offenders }) => {
      const lines = offenders.map((offender) => `${offender.name} ${offender.problem}`.trim());
      return [checkedAt, name, owner, id, title, result, reason, lines.join('\n')];
    }),
  );
  return download(file, csvOf([COLUMNS, ...rows], { bom: true }));
}
