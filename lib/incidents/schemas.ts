import * as z from 'zod';
import { SEVERITIES } from '@/lib/rules/types';
import { selectionSchema } from '@/lib/views/session/selection';
import { CAUSE_IDS, INCIDENT_STATUSES, STEP_IDS } from './names';

const id = z
  .string()
  .max(200)
  .regex(/^[\w-]+$/, 'This is no id of Headwater');
const typed = (longest: number, whenEmpty: string): z.ZodString =>
  z.string().trim().min(1, whenEmpty).max(longest, `Use at most ${longest} characters.`);
const sessionId = z.string().trim().min(1, 'Give the id of a session.').max(2000);
const title = typed(200, 'Give the incident a title.');

export const newIncidentSchema = z
  .object({
    sessionId: sessionId.optional().describe("The sender's session id, or the session's key"),
    sessionKey: id.optional(),
    alertId: id.optional(),
    findingId: id.optional().describe("One of the alert's findings. By default the newest that has a session"),
    selection: selectionSchema.optional().describe('The fragment in question'),
    value: z.string().min(1).max(2000).optional().describe('Text to find in the session and follow. It is not stored'),
    seenOutside: z.boolean().optional().describe("The data was found elsewhere, such as in a third party's logs"),
    title: title.optional(),
  })
  .refine((input) => input.sessionId ?? input.sessionKey ?? input.alertId, 'Give a sessionId or an alertId');

export const incidentChangeSchema = z.object({
  title: title.optional(),
  severity: z.enum(SEVERITIES).optional(),
  status: z.enum(INCIDENT_STATUSES).optional(),
  ownerId: id.nullable().optional(),
});

export const commentSchema = z.object({ text: typed(5000, 'Write a comment first.') });
export const newFixSchema = z.object({ text: typed(500, 'Say what has to be done.') });
export const fixChangeSchema = z.object({ state: z.enum(['open', 'done', 'removed']) });

export const reviewSchema = z
  .object({
    step: z.enum(STEP_IDS),
    verdict: z.enum(['confirmed', 'corrected']),
    note: z.string().trim().max(5000, 'Use at most 5000 characters.').optional(),
    cause: z.enum(CAUSE_IDS).optional().describe('For the root cause. By default the first that is suggested'),
    session: id.optional().describe('The key of the replayed session. By default the first that was linked'),
  })
  .refine(({ verdict, note, cause }) => verdict === 'confirmed' || note || cause, {
    path: ['note'],
    message: 'Say what is right instead.',
  });

export const linkSchema = z
  .object({ sessionId: sessionId.optional(), alertId: id.optional() })
  .refine((link) => !link.sessionId !== !link.alertId, 'Give a sessionId or an alertId');

export type NewIncident = z.input<typeof newIncidentSchema>;
export type IncidentChange = z.infer<typeof incidentChangeSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type IncidentLink = z.infer<typeof linkSchema>;
