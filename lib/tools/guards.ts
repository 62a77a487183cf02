import * as z from 'zod';
import { type Access, can, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { AgentPolicy } from '@/lib/policy/agent-policy';
import { etagOf, policyFor, withoutValues } from './served-policy';
import { nameSchema } from './types';

/** A guard asks every 5 seconds. */
const RUNNING = "interval '30 seconds'";
const MAX_INSTANCES = 10_000;

export const policyRequestSchema = z.object({
  agent: nameSchema,
  instance: nameSchema.nullish(),
  mode: z.enum(['enforce', 'observe']).nullish(),
});

type PolicyRequest = z.output<typeof policyRequestSchema>;

async function recordFetch(projectId: number, { agent, instance, mode }: PolicyRequest, etag: string): Promise<void> {
  const values = [projectId, agent, instance, mode === 'enforce', etag];
  const { rowCount } = await pool().query(
    `UPDATE guard_instances SET enforcing = $4, etag = $5, fetched_at = now()
     WHERE project_id = $1 AND agent = $2 AND instance = $3`,
    values,
  );
  if (rowCount) return;
  // Each restart is a new instance, so a newcomer clears away those that have stopped.
  await pool().query(
    `DELETE FROM guard_instances WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM guard_instances WHERE project_id = $1 AND fetched_at < now() - ${RUNNING} FOR UPDATE SKIP LOCKED))`,
    [projectId],
  );
  await pool().query(
    `INSERT INTO guard_instances (project_id, agent, instance, enforcing, etag, fetched_at)
     SELECT $1, $2, $3, $4, $5, now() WHERE (SELECT count(*) FROM guard_instances WHERE project_id = $1) < ${MAX_INSTANCES}
     ON CONFLICT DO NOTHING`,
    values,
  );
}

/** Whoever may only read gets no confidential value, and does not count as a guard. */
export async function fetchPolicy(
  access: Access,
  request: PolicyRequest,
): Promise<{ policy: AgentPolicy; etag: string }> {
  const vault = await vaultOf(demand(access, 'read-policy'));
  const whole = await policyFor(vault, request.agent);
  const isGuard = can(access, 'run-guard');
  const policy = isGuard ? whole : withoutValues(whole);
  const etag = etagOf(vault, policy);
  if (isGuard && request.instance) await recordFetch(vault.projectId, request, etag);
  return { policy, etag };
}

/** An agent's running guards. Instances that run without a guard are unknown to the server. */
export interface Enforcement {
  /** In enforce mode, with the present policy. */
  enforcing: number;
  /** In enforce mode, and yet to fetch the last change. */
  behind: number;
  observing: number;
}

export async function enforcementOf(access: Access, agent: string): Promise<Enforcement> {
  const vault = await vaultOf(demand(access, 'read-names'));
  const { rows } = await pool().query<Enforcement>(
    `SELECT count(*) FILTER (WHERE enforcing AND etag = $3)::int AS enforcing,
       count(*) FILTER (WHERE enforcing AND etag <> $3)::int AS behind,
       count(*) FILTER (WHERE NOT enforcing)::int AS observing
     FROM guard_instances WHERE project_id = $1 AND agent = $2 AND fetched_at >= now() - ${RUNNING}`,
    [vault.projectId, agent, etagOf(vault, await policyFor(vault, agent))],
  );
  return rows[0] as Enforcement;
}

/** Those of these agents whose present policy at least one guard enforces. */
export async function enforcedAgents(access: Access, agents: string[]): Promise<Set<string>> {
  const enforced = new Set<string>();
  for (const agent of new Set(agents)) if ((await enforcementOf(access, agent)).enforcing > 0) enforced.add(agent);
  return enforced;
}
