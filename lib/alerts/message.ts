import * as z from 'zod';
import { AlertStatus } from '@/lib/db/generated/enums';
import { SEVERITIES } from '@/lib/rules/types';
import { EVENT_KINDS } from './state-machine';

/** All that leaves in a notification. It is built from an alert's plain columns, so it cannot hold content. */
export const alertMessageSchema = z.object({
  /** The same on every retry and every channel. */
  id: z.uuid(),
  event: z.enum([...EVENT_KINDS, 'test']),
  time: z.iso.datetime(),
  /** The member or key that caused it. */
  actor: z.string().optional(),
  project: z.string(),
  alert: z.object({
    id: z.string(),
    rule: z.string(),
    title: z.string(),
    sentence: z.string(),
    severity: z.enum(SEVERITIES),
    status: z.enum(AlertStatus),
    agent: z.string(),
    tool: z.string(),
    target: z.string(),
    count: z.int(),
    assignee: z.string().nullable(),
    firstSeenAt: z.iso.datetime(),
    lastSeenAt: z.iso.datetime(),
  }),
});

export type AlertMessage = z.infer<typeof alertMessageSchema>;

export const EVENT_LABELS: Record<AlertMessage['event'], string> = {
  opened: 'Opened',
  reopened: 'Reopened',
  escalated: 'Became more severe',
  spread: 'Spread tenfold',
  woke: 'Snooze ended',
  acknowledged: 'Acknowledged',
  snoozed: 'Snoozed',
  assigned: 'Assigned',
  resolved: 'Resolved',
  false_positive: 'Marked as false positive',
  withdrawn: 'Withdrawn',
  test: 'Test',
};

export const isClosing = ({ event }: AlertMessage): boolean =>
  event === 'resolved' || event === 'false_positive' || event === 'withdrawn';
