import type { Access } from '@/lib/access/access';
import type { ListedFinding } from '@/lib/alerts/list-findings';
import type { Places } from '@/lib/alerts/places';
import type { Vault } from '@/lib/keys/vault';
import { agentConfigOf, configSchema, type RulesConfig } from '@/lib/rules/config';
import { SEVERITIES } from '@/lib/rules/types';
import { definitionHistory } from '@/lib/tools/definition-history';
import type { Version } from '@/lib/tools/types';
import type { Focus, FrozenFinding, FrozenVersion, Snapshot } from './replay/types';

const MAX_FINDINGS = 200;
const MAX_TOOLS = 30;

export type PlacedFinding = ListedFinding & Partial<Places>;

interface Subject {
  agent: string;
  config: RulesConfig;
  findings: PlacedFinding[];
  /** The tools that the session called. */
  called: string[];
}

function freezeFinding(finding: PlacedFinding): FrozenFinding {
  const { id, rule, severity, traceId, time, tool, target, facts, source, hops = [], sink } = finding;
  return { id, rule, severity, traceId, time: time.getTime(), tool, target, facts, source, hops, sink };
}

function freezeVersion(version: Version): FrozenVersion[] {
  const { hash, copies, definition, review, reviewedBy, commit, addedBy } = version;
  if (!definition) return [];
  return [
    {
      hashes: [hash, ...copies],
      definition,
      firstSeen: version.firstSeenAt?.getTime(),
      review: review ?? 'unreviewed',
      reviewer: reviewedBy ?? undefined,
      reviewedAt: version.reviewedAt?.getTime(),
      addedBy: addedBy ?? undefined,
      commit: commit ?? undefined,
      planned: version.planned,
    },
  ];
}

/** Copies what can change later: the findings, the agent's configuration and what the registry knows of its tools. */
export async function takeSnapshot(access: Access, subject: Subject, focus: Focus): Promise<Snapshot> {
  const { agent, config, called } = subject;
  const rank = ({ id, severity }: PlacedFinding): number =>
    id === focus.findingId ? SEVERITIES.length : SEVERITIES.indexOf(severity);
  const findings = subject.findings.toSorted((a, b) => rank(b) - rank(a)).slice(0, MAX_FINDINGS);
  const named = findings.flatMap(({ tool, facts }) => [tool, String(facts.described ?? '')]);
  const names = [...new Set([...named, ...called])].filter(Boolean).slice(0, MAX_TOOLS);
  const tools: Snapshot['tools'] = [];
  for (const name of names) {
    tools.push({ name, versions: (await definitionHistory(access, agent, name)).flatMap(freezeVersion) });
  }
  return {
    version: 1,
    agent,
    focus,
    config: { ...config, agents: { [agent]: agentConfigOf(config, agent) } },
    findings: findings.map(freezeFinding),
    tools,
  };
}

const placeOf = (incidentId: string, sessionKey: string): string => `incident-snapshot/${incidentId}/${sessionKey}`;

export function sealSnapshot(vault: Vault, id: string, sessionKey: string, snapshot: Snapshot): Buffer<ArrayBuffer> {
  return vault.sealJson(placeOf(id, sessionKey), snapshot);
}

export function openSnapshot(vault: Vault, id: string, sessionKey: string, sealed: Uint8Array): Snapshot {
  const snapshot = vault.openJson<Snapshot>(placeOf(id, sessionKey), sealed);
  return { ...snapshot, config: configSchema.parse(snapshot.config) };
}
