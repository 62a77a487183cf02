import { ruleById } from '@/lib/rules/catalogue';
import { describeFinding } from '@/lib/rules/describe';
import { SEVERITIES } from '@/lib/rules/types';
import { selectionAt } from './selection';
import type { FindingView, ViewedSession } from './types';

type Findings = ViewedSession['findings'];

/** The gravest first. */
export function viewFindings(viewed: ViewedSession, findings: Findings, limit: number): FindingView[] {
  return findings
    .toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity))
    .slice(0, limit)
    .map((finding) => ({
      rule: finding.rule,
      title: ruleById(finding.rule)?.title ?? finding.rule,
      severity: finding.severity,
      sentence: describeFinding(finding),
      selection: selectionAt(viewed, finding.sink ?? finding.source),
    }));
}
