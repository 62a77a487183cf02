import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { vaultOf } from '@/lib/keys/vault';
import { CONTEXT_LEVELS } from '@/lib/session/types';
import { PERIODS } from '@/lib/views/period';
import { type AuditedField, UNSET } from './types';

const name = z.string().min(1).max(300).optional();
const key = z
  .string()
  .regex(/^[0-9a-f]{32}$/, 'Give a key of 32 hexadecimal digits')
  .optional();

export const contextFilterSchema = z.object({
  field: name,
  level: z.enum([...CONTEXT_LEVELS, UNSET]).optional(),
  source: name,
  state: z.enum(['in-prompt', 'withheld']).optional(),
  reached: name.describe('"reply", or "tool:" and the name of a tool'),
  declared: z.enum(['yes', 'no']).optional().describe('Whether the sender declared any field for the call'),
  agent: name,
  user: key.describe('From POST /api/v1/context/user-key'),
  session: key,
  period: z
    .string()
    .refine((period) => Object.hasOwn(PERIODS, period) || /^\d{1,13}-\d{1,13}$/.test(period), {
      error: `Use one of ${Object.keys(PERIODS).join(', ')}, or two epoch milliseconds joined by a dash`,
    })
    .optional(),
});

export type ContextFilter = z.infer<typeof contextFilterSchema>;

/** For a page's URL, where a parameter that makes no sense is ignored. The API refuses it. */
export function pageFilter(query: Record<string, string>): ContextFilter {
  const entries = Object.entries(contextFilterSchema.shape).map(([param, schema]) => [
    param,
    schema.safeParse(query[param]).data,
  ]);
  return Object.fromEntries(entries);
}

export const filtersFields = ({ field, level, source, state, reached }: ContextFilter): boolean =>
  Boolean(field ?? level ?? source ?? state ?? reached);

/** One field must meet every condition. `reached` is judged with the flows. */
export function matchesField(field: AuditedField, filter: ContextFilter): boolean {
  return (
    (!filter.field || field.name === filter.field) &&
    (!filter.level || (field.level ?? UNSET) === filter.level) &&
    (!filter.source || field.source === filter.source) &&
    (!filter.state || field.inPrompt === (filter.state === 'in-prompt'))
  );
}

export const userIdSchema = z.object({ id: z.string().trim().min(1).max(2000) });

/** Stands for a user id in URLs and in the trail, since the id is often an e-mail address. */
export async function userKeyOf(access: Access, id: string): Promise<string> {
  const key = (await vaultOf(demand(access, 'read-names'))).digest('user', id);
  await logAccess(access, 'context.search', key);
  return key;
}
