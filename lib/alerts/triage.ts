import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { db } from '@/lib/db/client';
import { transaction } from '@/lib/db/pool';
import { UserError } from '@/lib/user-error';
import { type AlertChanges, changeAlerts, type LockedAlert } from './change-alerts';
import { addExceptions, newExceptionSchema } from './exceptions';

const LONGEST_SNOOZE_MS = 366 * 24 * 3600_000;

export const alertIdsSchema = z
  .array(z.string().regex(/^[0-9a-f]{32}$/, 'This is not the id of an alert'))
  .min(1)
  .max(1000);

export const triageSchema = z.discriminatedUnion('action', [
  z.strictObject({ ids: alertIdsSchema, action: z.enum(['acknowledge', 'resolve', 'reopen']) }),
  z.strictObject({ ids: alertIdsSchema, action: z.literal('snooze'), until: z.iso.datetime({ offset: true }) }),
  z.strictObject({
    ids: alertIdsSchema,
    action: z.literal('assign'),
    assignee: z.string().trim().toLowerCase().max(254).nullable(),
  }),
  z.strictObject({
    ids: alertIdsSchema,
    action: z.literal('false_positive'),
    exception: newExceptionSchema.optional(),
  }),
]);

export type Triage = z.infer<typeof triageSchema>;

/** The e-mail addresses of the members who may triage. */
export async function listAssignees(access: Access): Promise<string[]> {
  const users = await db().user.findMany({
    where: { memberships: { some: { projectId: demand(access, 'read-names'), role: { in: ['analyst', 'admin'] } } } },
    select: { email: true },
    orderBy: { email: 'asc' },
  });
  return users.map(({ email }) => email);
}

async function check(access: Access, triage: Triage): Promise<void> {
  const known = await db().alert.count({ where: { projectId: access.project.id, id: { in: triage.ids } } });
  if (known < new Set(triage.ids).size) throw new UserError('One of the ids is not of an alert of this project.');
  if (triage.action === 'assign' && triage.assignee !== null) {
    const isMember = (await listAssignees(access)).includes(triage.assignee);
    if (!isMember) throw new UserError('The assignee is not an analyst or admin of this project.');
  }
  if (triage.action === 'snooze') {
    const length = Date.parse(triage.until) - Date.now();
    if (length <= 0 || length > LONGEST_SNOOZE_MS) throw new UserError('A snooze ends in the future, within a year.');
  }
}

function act({ apply, record }: AlertChanges, alert: LockedAlert, triage: Triage): boolean {
  if (triage.action === 'snooze') return apply(alert, { type: 'snooze', until: new Date(triage.until) });
  if (triage.action === 'false_positive')
    return apply(alert, { type: 'false_positive', hasException: Boolean(triage.exception) });
  if (triage.action !== 'assign') return apply(alert, { type: triage.action });
  if (alert.assignee === triage.assignee) return false;
  alert.assignee = triage.assignee;
  record(alert, { kind: 'assigned', channels: [] });
  return true;
}

/** Acts on all of the alerts or none. `changed` leaves out those that were so already. */
export async function triageAlerts(access: Access, triage: Triage): Promise<{ changed: string[] }> {
  const projectId = demand(access, 'triage');
  await check(access, triage);
  if (triage.action === 'false_positive' && triage.exception) await addExceptions(access, triage.ids, triage.exception);
  const changed = await transaction((sql) =>
    changeAlerts(sql, { projectId, ids: triage.ids, actor: access.actor.name }, (changes) =>
      changes.alerts.filter((alert) => act(changes, alert, triage)).map(({ id }) => id),
    ),
  );
  if (changed.length > 0) await logAccess(access, `alert.${triage.action}`, changed.join(' '));
  return { changed };
}
