import * as z from 'zod';
import type { Sql } from '@/lib/db/pool';

export const sessionRangeSchema = z.object({
  from: z.coerce.date().optional(),
  to: z.coerce.date().optional(),
  agent: z
    .string()
    .min(1)
    .max(200)
    .regex(/^[^\0]*$/)
    .optional(),
});

export type SessionRange = z.infer<typeof sessionRangeSchema>;

/** The sessions with content that were active at some time in the range, newest first. */
export async function sessionKeysIn(sql: Sql, projectId: number, { from, to, agent }: SessionRange): Promise<string[]> {
  const { rows } = await sql.query<{ key: string }>(
    `SELECT key FROM sessions WHERE project_id = $1 AND NOT is_expired AND ended_at >= $2 AND started_at < $3
       AND ($4::text IS NULL OR agent = $4) ORDER BY ended_at DESC`,
    [projectId, from ?? '-infinity', to ?? 'infinity', agent ?? null],
  );
  return rows.map(({ key }) => key);
}
