import { describeFinding } from '@/lib/rules/describe';
import type { Severity } from '@/lib/rules/types';
import type { Masked } from '@/lib/sensitive/mask';
import { type Excerpt, excerptOf } from '@/lib/views/excerpt';
import type { Replayed } from './load-incident';
import type { FrozenVersion } from './replay/types';

const LONGEST_DESCRIPTION = 2000;
const MOST_VERSIONS = 5;

/** The findings, definitions and policies as they were when the session was linked. */
export interface FrozenView {
  findings: { rule: string; severity: Severity; sentence: Masked }[];
  tools: {
    name: Masked;
    /** As JSON. */
    policy: Masked | null;
    /** The latest few, oldest first. */
    versions: { hash: string; description: Excerpt; firstSeen: Date | null; review: FrozenVersion['review'] }[];
  }[];
}

export function viewFrozen({ scene: { snapshot, policyOf }, viewed: { mask } }: Replayed): FrozenView {
  return {
    findings: snapshot.findings.map((finding) => ({
      rule: finding.rule,
      severity: finding.severity,
      sentence: mask(describeFinding(finding)),
    })),
    tools: snapshot.tools.map(({ name, versions }) => ({
      name: mask(name),
      policy: policyOf(name) ? mask(JSON.stringify(policyOf(name))) : null,
      versions: versions.slice(-MOST_VERSIONS).map(({ hashes, definition, firstSeen, review }) => ({
        hash: hashes[0] ?? '',
        description: excerptOf(mask(definition.description), LONGEST_DESCRIPTION),
        firstSeen: firstSeen === undefined ? null : new Date(firstSeen),
        review,
      })),
    })),
  };
}
