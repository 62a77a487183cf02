import { secretDigest, type Vault } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import { checkedConfigSchema } from '@/lib/rules/parse-config';
import { redactCredentials } from '@/lib/sensitive/redact';
import { UserError } from '@/lib/user-error';

const MAX_FAULTS_SHOWN = 10;
/** Every version is stored whole, and every worker holds the newest. */
export const MAX_CONFIG_BYTES = 2 ** 21;

/** Refuses what the engine could not run. A credential becomes the marker that stands for it in stored traces. */
export function checkConfig(vault: Vault, draft: unknown): RulesConfig {
  const { data: config, error } = checkedConfigSchema().safeParse(draft);
  if (error) {
    const faults = error.issues.slice(0, MAX_FAULTS_SHOWN);
    throw new UserError(faults.map(({ path, message }) => `${path.join('.') || 'config'}: ${message}`).join('; '));
  }
  if (Buffer.byteLength(JSON.stringify(config)) > MAX_CONFIG_BYTES) {
    throw new UserError(`The configuration is over ${MAX_CONFIG_BYTES / 2 ** 20} MiB.`);
  }
  const redact = (text: string): string => redactCredentials(text, secretDigest(vault));
  config.confidentialValues = config.confidentialValues.map(redact);
  for (const exception of Object.values(config.rules).flatMap(({ exceptions }) => exceptions)) {
    exception.reason = redact(exception.reason);
    if (exception.value) exception.value = redact(exception.value);
  }
  return config;
}
