import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { editAgent } from '@/lib/agents/edit-agent';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { nameSchema } from '@/lib/tools/types';

export const fieldLevelSchema = z.object({
  agent: nameSchema,
  field: nameSchema,
  level: z.enum(CONTEXT_LEVELS).nullable().describe("Null goes back to the sender's level"),
});

export function setFieldLevel(
  access: Access,
  { agent, field, level }: z.infer<typeof fieldLevelSchema>,
): Promise<{ version: number }> {
  const note = level ? `Set ${field} of ${agent} to ${level}` : `Cleared the level of ${field} of ${agent}`;
  return editAgent(access, agent, note, ({ contextLevels: { [field]: _former, ...others } }) => ({
    contextLevels: level ? { ...others, [field]: level } : others,
  }));
}
