import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { pool } from '@/lib/db/pool';
import { newDestination } from '@/lib/rules/monitors/new-destination';
import { nameSchema } from '@/lib/tools/types';

export const destinationsQuery = z.object({
  agent: nameSchema.optional(),
  tool: nameSchema.optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
});

export const destinationSchema = z.object({
  agent: z.string(),
  tool: z.string(),
  environment: z.string(),
  domain: z.string(),
  /** `given`: somebody named it. `alerted`: it raised an alert. `learned`: taken as normal, so worth a review. */
  origin: z.enum(['given', 'alerted', 'learned']),
  firstAt: z.date(),
  lastAt: z.date(),
});
export type ListedDestination = z.output<typeof destinationSchema>;

const MATCHING = 'project_id = $1 AND ($2::text IS NULL OR agent = $2) AND ($3::text IS NULL OR tool = $3)';

/** The domains that tools have used, newest first. */
export async function listDestinations(
  access: Access,
  { agent, tool, limit = 100, offset = 0 }: Partial<z.output<typeof destinationsQuery>>,
): Promise<{ items: ListedDestination[]; total: number }> {
  const values = [demand(access, 'read-names'), agent, tool];
  const [page, count] = await Promise.all([
    pool().query<ListedDestination>(
      `SELECT agent, tool, environment, domain, first_at AS "firstAt", last_at AS "lastAt",
         CASE WHEN given THEN 'given'
           WHEN (agent, tool, domain) IN (SELECT agent, tool, target FROM alerts WHERE ${MATCHING} AND rule = $4 AND count > 0)
           THEN 'alerted' ELSE 'learned' END AS origin
       FROM tool_destinations WHERE ${MATCHING} ORDER BY first_at DESC, agent, tool, environment, domain LIMIT $5 OFFSET $6`,
      [...values, newDestination.id, limit, offset],
    ),
    pool().query(`SELECT count(*)::int AS total FROM tool_destinations WHERE ${MATCHING}`, values),
  ]);
  return { items: page.rows, total: count.rows[0].total };
}
