import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { pool } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import type { RulesConfig } from '@/lib/rules/config';
import { parseConfig } from '@/lib/rules/parse-config';
import { UserError } from '@/lib/user-error';
import { applyChanges, type Change, changeSchema, changesBetween } from './changes';
import { checkConfig, MAX_CONFIG_BYTES } from './check-config';
import { holdsContent } from './conceal';
import { currentConfig } from './current-config';
import { MAX_NOTE_LENGTH, saveConfig } from './save-config';

/** A configuration that is not saved yet: a whole document, changes to the one in force, or changes to a document. */
export const proposalSchema = z.object({
  yaml: z.string().optional(),
  changes: z.array(changeSchema).max(50_000).default([]),
});

export const savedProposalSchema = proposalSchema.extend({
  note: z.string().max(MAX_NOTE_LENGTH).default(''),
  /** Refuses the save unless this is still the newest version. */
  ifVersion: z.coerce.number().int().min(0).optional(),
});

export type Proposal = z.infer<typeof proposalSchema>;

function readYaml(text: string): RulesConfig {
  if (text.length > MAX_CONFIG_BYTES) throw new UserError(`The file is over ${MAX_CONFIG_BYTES / 2 ** 20} MiB.`);
  try {
    return parseConfig(text);
  } catch (error) {
    throw new UserError((error as Error).message.slice(0, 2000));
  }
}

function editOf({ yaml, changes }: Proposal): (config: RulesConfig) => RulesConfig {
  const imported = yaml === undefined ? undefined : readYaml(yaml);
  return (config) => applyChanges(imported ?? config, changes);
}

/** The configuration in force, and what the proposal would make of it. */
export async function preview(access: Access, proposal: Proposal): Promise<{ saved: RulesConfig; draft: RulesConfig }> {
  const vault = await vaultOf(demand(access, 'tune'));
  const saved = await currentConfig(pool(), vault);
  return { saved, draft: checkConfig(vault, editOf(proposal)(saved)) };
}

/** What saving it would change. What it removes is content, so this counts as a reveal. */
export async function previewChanges(access: Access, proposal: Proposal): Promise<{ changes: Change[] }> {
  demand(access, 'reveal');
  const { saved, draft } = await preview(access, proposal);
  if (holdsContent(saved)) await logAccess(access, 'config.reveal', 'preview');
  return { changes: changesBetween(saved, draft) };
}

export async function saveProposal(
  access: Access,
  { note, ifVersion, ...proposal }: z.infer<typeof savedProposalSchema>,
): Promise<{ version: number; changed: boolean }> {
  demand(access, 'tune');
  const edit = editOf(proposal);
  const { version, changed } = await saveConfig(access, note, (config, newest) => {
    if ((ifVersion ?? newest) !== newest) throw new UserError(`The newest version is ${newest}, not ${ifVersion}.`);
    return edit(config);
  });
  return { version, changed };
}
