import { createLineage } from '@/lib/lineage/lineage';
import type { Lineage } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import { runRules } from '@/lib/rules/run';
import type { Finding } from '@/lib/rules/types';
import type { Session } from '@/lib/session/types';

export interface Analysis {
  session: Session;
  lineage: Lineage;
  findings: Finding[];
}

export function analyse(session: Session, config: RulesConfig): Analysis {
  const lineage = createLineage(session);
  return { session, lineage, findings: runRules(session, lineage, config) };
}
