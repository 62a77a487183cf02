import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { openSession } from '@/lib/analysis/open-session';
import { groupBy } from '@/lib/collections';
import { db } from '@/lib/db/client';
import type { Alert } from '@/lib/db/generated/client';
import { vaultOf } from '@/lib/keys/vault';
import { rules } from '@/lib/rules/catalogue';
import { entryOf } from '@/lib/rules/config';
import { evaluateRules } from '@/lib/rules/run';
import type { Masked } from '@/lib/sensitive/mask';
import { saveConfig } from '@/lib/tuning/save-config';
import { UserError } from '@/lib/user-error';

/** Comparing values means analysing each finding's session again. */
const MOST_COMPARED = 20;
const LONGEST_VALUE = 500;
const SCOPE_KEYS = ['agent', 'tool', 'target', 'value'] as const;

export const newExceptionSchema = z.strictObject({
  reason: z.string().trim().min(1, 'Give a reason.').max(2000),
  expires: z.iso.date().optional(),
  /** Covers every value at the alert's agent, tool and target, even where its findings share one. */
  anyValue: z.boolean().optional(),
});

export interface ProposedException {
  rule: string;
  agent: string;
  tool?: string;
  target?: string;
  value?: Masked;
}

/** The value that all its findings are about. One that would be masked is never copied into the configuration. */
async function sharedValue(access: Access, { projectId, id, rule, count }: Alert): Promise<Masked | undefined> {
  if (count > MOST_COMPARED) return undefined;
  const vault = await vaultOf(projectId);
  const stored = await db().finding.findMany({ where: { projectId, alertId: id }, take: MOST_COMPARED });
  let shared: Masked | undefined;
  for (const [key, wanted] of groupBy(stored, (finding) => finding.sessionKey)) {
    const opened = await openSession(access, key);
    if (!opened) return undefined;
    const only = rules.filter((candidate) => candidate.id === rule);
    const { findings } = evaluateRules(opened.session, opened.lineage, opened.config, only);
    const identities = new Map(findings.map(({ identity }) => [vault.digest('finding', identity), identity]));
    for (const finding of wanted) {
      const value: string = JSON.parse(identities.get(finding.id) ?? '[""]').at(-1);
      shared ??= opened.mask(value);
      if (!value || value.length > LONGEST_VALUE || opened.mask(value) !== value) return undefined;
      if (value.toLowerCase() !== shared.toLowerCase()) return undefined;
    }
  }
  return shared;
}

/** For each alert, the narrowest exception that covers all its findings. Only a single alert is narrowed to a value. */
export async function proposeExceptions(access: Access, ids: string[]): Promise<ProposedException[]> {
  const alerts = await db().alert.findMany({ where: { projectId: demand(access, 'tune'), id: { in: ids } } });
  const value = alerts.length === 1 && alerts[0] ? await sharedValue(access, alerts[0]) : undefined;
  return alerts.map(({ rule, agent, tool, target }) => ({
    ...{ rule, agent, value },
    tool: tool || undefined,
    target: target || undefined,
  }));
}

export async function addExceptions(
  access: Access,
  ids: string[],
  { reason, expires, anyValue }: z.infer<typeof newExceptionSchema>,
): Promise<void> {
  if (expires && Date.parse(expires) <= Date.now()) throw new UserError('An exception must expire in the future.');
  const proposed = await proposeExceptions(access, ids);
  await saveConfig(access, `False positive: ${reason}`, (config) => {
    for (const { rule, ...narrowest } of proposed) {
      const scope = anyValue ? { ...narrowest, value: undefined } : narrowest;
      const entry = entryOf(config.rules, rule) ?? { overrides: [], exceptions: [] };
      const same = entry.exceptions.find((exception) => SCOPE_KEYS.every((key) => exception[key] === scope[key]));
      const exception = { id: same?.id ?? randomUUID().slice(0, 8), ...scope, reason, expires };
      config.rules[rule] = { ...entry, exceptions: [...entry.exceptions.filter((one) => one !== same), exception] };
    }
    return config;
  });
}
