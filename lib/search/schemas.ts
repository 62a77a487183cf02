import * as z from 'zod';
import { selectionSchema } from '@/lib/views/session/selection';
import { LONGEST_QUERY } from './types';

export const searchSchema = z
  .object({
    q: z
      .string()
      .trim()
      .min(1, 'Give a value or a phrase to search for.')
      .max(LONGEST_QUERY, `Use at most ${LONGEST_QUERY} characters.`)
      .optional()
      .describe('A value, a phrase or an id'),
    selected: selectionSchema
      .extend({ sessionKey: z.string().max(200) })
      .optional()
      .describe('In place of q: a range of a session, whose text is searched for'),
    match: z
      .enum(['auto', 'value', 'text'])
      .default('auto')
      .describe('value asks the index, text scans the content, and auto scans when the index has nothing'),
    sentOut: z.boolean().optional().describe('Only the sessions that sent it out, or only those that did not'),
    from: z.coerce.date().min(0).max(Date.UTC(9999, 0)).optional(),
    to: z.coerce.date().min(0).max(Date.UTC(9999, 0)).optional(),
    limit: z.int().min(1).max(1000).default(50),
    cursor: z.string().max(200).nullish(),
  })
  .refine(({ q, selected }) => (q === undefined) !== (selected === undefined), {
    path: ['q'],
    message: 'Give a value or a phrase to search for, or else a selection.',
  });

export type Search = z.infer<typeof searchSchema>;
