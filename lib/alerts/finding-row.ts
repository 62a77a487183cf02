import type { Vault } from '@/lib/keys/vault';
import type { Facts, Finding, Severity } from '@/lib/rules/types';
import { plainName } from '@/lib/sensitive/plain-name';
import { sealPlaces } from './places';

/** What an alert needs to know of a finding. */
export type StoredFinding = {
  session_key: string;
  id: string;
  alert_id: string;
  severity: Severity;
  time: Date;
  environment: string | null;
  settle_at: Date | null;
  created_at: Date;
  sealed_places?: Buffer;
};

export const STORED_COLUMNS = 'session_key, id, alert_id, severity, time, environment, settle_at, created_at';

export type FindingRow = StoredFinding & {
  project_id: number;
  rule: string;
  agent: string;
  tool: string;
  target: string;
  trace_id: string;
  facts: Facts;
  sealed_places: Buffer;
  is_raised: boolean;
};

export const keyOf = ({ session_key, id }: StoredFinding): string => `${session_key}/${id}`;

export function toFindingRow(
  vault: Vault,
  finding: Finding,
  { sessionKey, agent, environment }: { sessionKey: string; agent: string; environment?: string | null },
): FindingRow {
  const { rule, tool, target, severity, facts } = finding;
  const id = vault.digest('finding', finding.identity);
  return {
    ...{ id, rule, agent, tool, target, severity, facts },
    project_id: vault.projectId,
    session_key: sessionKey,
    alert_id: vault.digest('alert', JSON.stringify([rule, agent, tool, target])),
    trace_id: finding.traceId,
    time: new Date(finding.time),
    environment: environment ? plainName(environment) : null,
    sealed_places: sealPlaces(vault, id, finding),
    is_raised: false,
    settle_at: null,
    created_at: new Date(),
  };
}
