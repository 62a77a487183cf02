import { createLineage } from '@/lib/lineage/lineage';
import type { Lineage } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import { createContext } from '@/lib/rules/context';
import type { RuleContext } from '@/lib/rules/define-rule';
import { type Evaluation, findingsIn } from '@/lib/rules/run';
import type { Session } from '@/lib/session/types';

export interface Analysis extends Evaluation {
  session: Session;
  lineage: Lineage;
  /** Holds what the rules worked out, for whoever asks the same again. */
  context: RuleContext;
}

export function analyse(session: Session, config: RulesConfig, lineage = createLineage(session)): Analysis {
  const context = createContext(session, lineage, config);
  return { session, lineage, context, ...findingsIn(context) };
}
