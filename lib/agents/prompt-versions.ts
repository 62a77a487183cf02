import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { openSession } from '@/lib/analysis/open-session';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { Masked } from '@/lib/sensitive/mask';
import { sessionPrompts } from './prompt-template';
import { versionOf } from './store-agents';

export const promptVersionSchema = z.object({
  id: z.string(),
  subAgent: z.string().optional(),
  sessions: z.int(),
  firstSeenAt: z.date(),
  lastSeenAt: z.date(),
});

export type PromptVersion = z.infer<typeof promptVersionSchema>;

export const promptVersionsSchema = z.object({
  items: z.array(promptVersionSchema).describe('The newest, newest first'),
  total: z.int(),
  varies: z.boolean().describe('Nearly every session brings a new one, since some values cannot be told from the text'),
});

export type PromptVersions = z.infer<typeof promptVersionsSchema>;

const LISTED = 20;

export async function listPromptVersions(access: Access, agent: string): Promise<PromptVersions> {
  const { rows } = await pool().query<Omit<PromptVersion, 'id'> & { version: string; total: number }>(
    `SELECT version, sum(sessions)::int AS sessions, max(last) AS "lastSeenAt", count(*) OVER ()::int AS total,
       -- A session that outlasts a release began before its later prompt existed.
       min(CASE WHEN version = prompts[1] THEN first ELSE first_end END) AS "firstSeenAt"
     FROM (
       SELECT prompts, count(*) AS sessions, min(started_at) AS first, min(ended_at) AS first_end, max(ended_at) AS last
       FROM agent_sessions WHERE project_id = $1 AND agent = $2 GROUP BY prompts
     ) alike, unnest(prompts) version
     GROUP BY version ORDER BY "firstSeenAt" DESC, version LIMIT ${LISTED}`,
    [demand(access, 'read-names'), agent],
  );
  const items = rows.map(({ version, total: _total, ...seen }) => {
    const [id = '', ...subAgent] = version.split(' ');
    return { id, subAgent: subAgent.join(' ') || undefined, ...seen };
  });
  const varies = items.length === LISTED && items.filter(({ sessions }) => sessions === 1).length > LISTED * 0.7;
  return { items, total: rows[0]?.total ?? 0, varies };
}

/** A version's text, masked and without its values. Undefined once the sessions that held it have lost their content. */
export async function openPromptVersion(access: Access, agent: string, id: string): Promise<Masked | undefined> {
  const vault = await vaultOf(demand(access, 'read-content'));
  const { rows } = await pool().query<{ key: string }>(
    `SELECT session_key AS key FROM agent_sessions WHERE project_id = $1 AND agent = $2 
       AND EXISTS (SELECT FROM unnest(prompts) version WHERE split_part(version, ' ', 1) = $3)
     ORDER BY ended_at DESC LIMIT 3`,
    [vault.projectId, agent, id],
  );
  for (const { key } of rows) {
    const opened = await openSession(access, key);
    const prompt = opened && sessionPrompts(opened.session).find((one) => versionOf(vault, one).startsWith(id));
    if (!prompt) continue;
    await logAccess(access, 'prompt.view', `${agent} ${id}`);
    return opened.mask(prompt.template(opened.mask));
  }
  return undefined;
}
