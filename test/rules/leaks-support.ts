import { createHash } from 'node:crypto';
import { createLineage } from '@/lib/lineage/lineage';
import { configSchema } from '@/lib/rules/config';
import { leakRules } from '@/lib/rules/leaks/list';
import { evaluateRules } from '@/lib/rules/run';
import { redactSession } from '@/lib/sensitive/redact-session';

const digest = (secret) => createHash('sha256').update(secret).digest('hex').slice(0, 16);

export function evaluate(chat, config = {}, overrides = {}) {
  const session = redactSession({ ...chat.session(), ...overrides }, digest);
  return evaluateRules(session, createLineage(session), configSchema.parse(config), leakRules);
}

export const leaksIn = (chat, config, overrides) =>
  evaluate(chat, config, overrides).findings.map(({ rule, severity }) => `${rule} ${severity}`);
