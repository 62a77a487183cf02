import { ruleById } from './catalogue';
import type { Finding } from './types';

/** A stored finding can outlive its rule, and then the id is all there is to say. */
export function describeFinding({ rule, facts }: Pick<Finding, 'rule' | 'facts'>): string {
  return ruleById(rule)?.describe(facts) ?? rule;
}
