import { LRUCache } from 'lru-cache';
import { believableTime, type Projection } from '@/lib/analysis/projection';
import { insertRows, type Row } from '@/lib/db/bulk';
import type { Vault } from '@/lib/keys/vault';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { countPlans } from './plan-counts';
import { type SessionPrompt, sessionPrompts } from './prompt-template';
import { signalsOf, unguardedTools } from './signals';

/** A session whose prompt is new at every call must not grow its row without end. */
const MAX_PROMPTS = 20;

/** A version is only a digest. Its text stays in the sealed sessions, and so expires and is erased with them. */
export function versionOf(vault: Vault, { subAgent, template }: SessionPrompt): string {
  const digest = vault.digest('prompt', `${subAgent ?? ''}\n${template()}`).slice(0, 12);
  return subAgent ? `${digest} ${plainLabel(subAgent)}` : digest;
}

export const projectAgents: Projection = ({ sql, vault, config, sessionKeys }) => {
  const rows: Row[] = [];
  const known = new LRUCache<string, string>({ max: 20 });
  const knownVersion = (prompt: SessionPrompt): string => {
    const version = known.get(prompt.identity) ?? versionOf(vault, prompt);
    known.set(prompt.identity, version);
    return version;
  };
  return {
    add(analysed) {
      const { key, agent, session } = analysed;
      const { unchecked, uncleaned } = unguardedTools(session);
      const versions = new Set(sessionPrompts(session).map(knownVersion));
      rows.push({
        project_id: vault.projectId,
        session_key: key,
        agent,
        started_at: believableTime(session.start, analysed),
        ended_at: believableTime(session.end, analysed),
        signals: signalsOf(session),
        prompts: [...versions].slice(-MAX_PROMPTS),
        unchecked_tools: unchecked.map(plainLabel),
        uncleaned_tools: uncleaned.map(plainLabel),
        plans: countPlans(session, config),
      });
    },
    async store() {
      await sql.query('DELETE FROM agent_sessions WHERE project_id = $1 AND session_key = ANY($2)', [
        vault.projectId,
        sessionKeys,
      ]);
      await insertRows(sql, 'agent_sessions', rows);
    },
  };
};
