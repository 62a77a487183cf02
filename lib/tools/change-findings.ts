import type { RaisedFinding } from '@/lib/alerts/raise-findings';
import { auditTool } from '@/lib/policy/audit-tool';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import type { RulesConfig } from '@/lib/rules/config';
import { isHighRisk } from '@/lib/rules/monitors/privileged-call-rate';
import { toolDefinitionChanged as rule } from '@/lib/rules/tools/tool-definition-changed';
import { severityOf, tuningOf } from '@/lib/rules/tuning';
import type { Facts, Pointer, Severity } from '@/lib/rules/types';
import { MAX_UNREVIEWED_VERSIONS } from './limits';
import type { Refusal } from './new-version';
import type { Moment, Seen } from './sightings';
import { policyIn, shortHash, type ToolRef, type Version } from './types';
import { isSeenOutdated, referenceOf } from './versions';

export interface Refused {
  kind: Refusal;
  seen: Seen;
}

interface Change extends ToolRef {
  identity: string;
  /** Each version has an alert of its own, so that approving one leaves the others open. */
  target: string;
  severity: Severity;
  facts: Facts;
  moment: Moment;
  source?: Pointer;
}

export const changeIdentity = ({ agent, tool }: ToolRef, ...rest: unknown[]): string =>
  JSON.stringify([rule.id, agent, tool, ...rest]);

function toFindings({ moment: { time, sighting }, ...change }: Change, config: RulesConfig): RaisedFinding[] {
  const { sessionKey, traceId, environment } = sighting;
  const tuning = tuningOf(rule, config, { ...change, environment });
  const severity = severityOf(rule, tuning, change.severity);
  const finding = { ...change, rule: rule.id, severity, time: time.getTime(), sessionKey, traceId, environment };
  return tuning.enabled ? [finding] : [];
}

function isNewlyRisky(version: Version, reference: Version | undefined, policy: ToolPolicy | undefined): boolean {
  if (version.verdict !== 'ok' && (reference?.verdict ?? 'ok') === 'ok') return true;
  if (version.verdict === 'ok' && !policy?.signature) return false;
  const risksOf = ({ definition }: Version): string[] =>
    auditTool(definition, { signature: policy?.signature }).reasons.map(({ risk, verdict }) => `${risk} ${verdict}`);
  const before = reference ? risksOf(reference) : [];
  return risksOf(version).some((risk) => !before.includes(risk));
}

/** From the first character of the description that differs to the last. */
function changedRange(before: string, after: string): Omit<Pointer, 'step'> {
  let start = 0;
  while (start < after.length && before[start] === after[start]) start++;
  let tail = 0;
  while (start + tail < Math.min(before.length, after.length) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const end = after.length - tail;
  return start < end ? { path: '/description', start, end } : { path: '/description', start: 0, end: after.length };
}

function changeOf(version: Version, versions: Version[], policy: ToolPolicy | undefined): Change | undefined {
  const { agent, tool, hash, standing, definition } = version;
  const isBack = isSeenOutdated(version);
  const time = isBack ? version.lastSeenAt : version.firstSeenAt;
  const sighting = isBack ? version.lastSighting : version.firstSighting;
  if (!time || !sighting || !(isBack || standing === 'changed')) return undefined;
  const common = { agent, tool, target: shortHash(hash), moment: { time, sighting } };
  const reference = referenceOf(version, versions);
  const before = reference?.definition.description ?? '';
  const isReworded = before !== definition.description;
  const source = isReworded ? { step: sighting.stepId, ...changedRange(before, definition.description) } : undefined;
  if (standing === 'rejected') {
    const identity = changeIdentity(version, hash, version.reviewedAt);
    return { ...common, identity, source, severity: 'high', facts: { kind: 'rejected', tool } };
  }
  const risky = isNewlyRisky(version, reference, policy);
  const kind = isBack || !reference?.firstSeenAt ? 'unapproved' : 'changed';
  return {
    ...common,
    identity: changeIdentity(version, hash),
    source,
    severity: risky || isHighRisk({ tool, policy }) ? 'high' : 'medium',
    facts: { kind, tool, part: isReworded ? 'description' : 'schema', risky },
  };
}

export function changeFindings(versions: Version[], config: RulesConfig): RaisedFinding[] {
  return versions.flatMap((version) => {
    const change = changeOf(version, versions, policyIn(config, version));
    return change ? toFindings(change, config) : [];
  });
}

/** A flood of versions must not be a way to change a tool unnoticed. */
export function refusalFindings({ kind, seen }: Refused, config: RulesConfig): RaisedFinding[] {
  const subject = { agent: seen.agent, tool: kind === 'too-many-versions' ? seen.tool : '' };
  const facts = { kind, tool: subject.tool, ...(subject.tool && { limit: MAX_UNREVIEWED_VERSIONS }) };
  // One a day, so that an alert which was resolved comes back while the flood lasts.
  const identity = changeIdentity(subject, kind, seen.first.time.toISOString().slice(0, 10));
  return toFindings({ ...subject, identity, target: '', severity: 'medium', facts, moment: seen.first }, config);
}
