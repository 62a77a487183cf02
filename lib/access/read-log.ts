import * as z from 'zod';
import { db } from '@/lib/db/client';
import { type Page, readCursor, toPage } from '@/lib/db/cursor';
import type { Prisma } from '@/lib/db/generated/client';
import { vaultOf } from '@/lib/keys/vault';
import { type Masked, maskPersonal } from '@/lib/sensitive/mask';
import { UserError } from '@/lib/user-error';
import { csvOf, download } from '@/lib/views/download';
import { parsePeriod } from '@/lib/views/period';
import { type Access, demand } from './access';
import { logAccess } from './log-access';

const READINGS = {
  'sign-ins': { action: { startsWith: 'user.sign-' } },
  views: { action: { endsWith: '.view' } },
  searches: { action: { contains: 'search' } },
  reveals: { action: { contains: 'reveal' } },
  exports: { action: { endsWith: '.export' } },
};
const KINDS = { ...READINGS, changes: { NOT: Object.values(READINGS) } };

export const LOG_KINDS = Object.keys(KINDS) as (keyof typeof KINDS)[];

const filterSchema = z.object({
  kind: z.enum(LOG_KINDS).optional(),
  q: z.string().trim().max(300).optional().describe('Part of the actor, the action or the subject'),
  period: z.string().optional().describe('Such as 24h or 30d, or two epoch milliseconds joined by a dash'),
});
export const logQuerySchema = filterSchema.extend({
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});
export const logExportSchema = filterSchema.extend({ format: z.enum(['csv', 'jsonl']).default('csv') });

export interface LogEntry {
  id: string;
  time: Date;
  actorKind: string;
  actor: string;
  action: string;
  subject: string;
  detail: Masked | null;
}

const COLUMNS = ['id', 'time', 'actorKind', 'actor', 'action', 'subject', 'detail'] as const;

function conditionsOf({ kind, q, period, cursor }: z.infer<typeof logQuerySchema>): Prisma.AccessLogEntryWhereInput[] {
  const { from, to } = parsePeriod(period);
  const holds = { contains: q?.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' } as const;
  const after = readCursor(cursor);
  if (after && !/^\d{1,18}$/.test(after.id)) throw new UserError('The cursor is not one that this list gave out.');
  return [
    { time: { gte: from, lte: to } },
    kind ? KINDS[kind] : {},
    q ? { OR: [{ actor: holds }, { action: holds }, { subject: holds }] } : {},
    after ? { time: { lte: after.time }, OR: [{ time: { lt: after.time } }, { id: { lt: BigInt(after.id) } }] } : {},
  ];
}

/** Newest first. */
export async function readLog(access: Access, query: z.infer<typeof logQuerySchema>): Promise<Page<LogEntry>> {
  const vault = await vaultOf(demand(access, 'administer'));
  const rows = await db().accessLogEntry.findMany({
    where: { projectId: vault.projectId, AND: conditionsOf(query) },
    omit: { projectId: true },
    orderBy: [{ time: 'desc' }, { id: 'desc' }],
    take: query.limit + 1,
  });
  const entries = rows.map(({ id, sealedDetail, ...row }) => ({
    id: String(id),
    ...row,
    detail: sealedDetail && maskPersonal(vault.openJson('access-log', sealedDetail)),
  }));
  return toPage(entries, query.limit, (entry) => entry);
}

export async function exportLog(
  access: Access,
  { format, ...filter }: z.infer<typeof logExportSchema>,
): Promise<Response> {
  demand(access, 'administer');
  await logAccess(access, 'access-log.export', format, JSON.stringify(filter));
  async function* chunks(): AsyncGenerator<string> {
    if (format === 'csv') yield csvOf([[...COLUMNS]], { bom: true });
    let cursor: string | undefined;
    do {
      const { items, nextCursor } = await readLog(access, { ...filter, cursor, limit: 1000 });
      const entries = items.map((entry) => ({ ...entry, time: entry.time.toISOString() }));
      yield format === 'csv'
        ? csvOf(entries.map((entry) => COLUMNS.map((column) => entry[column])))
        : entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
      cursor = nextCursor ?? undefined;
    } while (cursor);
  }
  return download(`access-log.${format}`, chunks());
}
