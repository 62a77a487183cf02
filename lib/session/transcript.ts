import * as z from 'zod';
import { extractTrace } from './extract';
import { foldSession } from './fold';
import { parseTime, transcriptToTelemetry } from './transcript-spans';
import type { Session } from './types';

const messageSchema = z
  .looseObject({})
  .refine(({ role, type }) => typeof (role ?? type) === 'string', 'A message needs a role');

/** One conversation of OpenAI chat messages. Anthropic's, Gemini's and LangChain's are read too. */
export const transcriptSchema = z.object({
  // Not `min`, which zod also applies to an object that has a `length`, and which can throw there.
  id: z.union([z.string().regex(/./s, 'It is empty'), z.number().transform(String)]),
  time: z
    .union([z.string(), z.number()])
    .refine((time) => parseTime(time) >= 0, 'Expected an ISO 8601 time, or seconds or milliseconds since 1970')
    .nullish(),
  messages: z.array(messageSchema),
  tools: z.array(z.unknown()).nullish(),
});

export type Transcript = z.infer<typeof transcriptSchema>;

/** Goes by way of spans, so that scanning a transcript and importing it give the same session. */
export function sessionFromTranscript(transcript: Transcript): Session {
  return foldSession(extractTrace(transcriptToTelemetry(transcript)));
}
