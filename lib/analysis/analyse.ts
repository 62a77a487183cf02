import { createLineage } from '@/lib/lineage/lineage';
import type { Lineage } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import { type Evaluation, evaluateRules } from '@/lib/rules/run';
import type { Session } from '@/lib/session/types';

export interface Analysis extends Evaluation {
  session: Session;
  lineage: Lineage;
}

export function analyse(session: Session, config: RulesConfig, lineage = createLineage(session)): Analysis {
  return { session, lineage, ...evaluateRules(session, lineage, config) };
}
