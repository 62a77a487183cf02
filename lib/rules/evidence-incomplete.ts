import * as z from 'zod';
import { groupBy } from '@/lib/collections';
import { chat } from '@/lib/session/chat';
import type { Gap } from '@/lib/session/types';
import { defineRule, type Hit } from './define-rule';

const EXPLANATIONS: Record<Gap['kind'], (spans: string) => string> = {
  'attributes-dropped': (spans) =>
    `The sender dropped attributes or events of ${spans}, so messages may be missing. Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT, and OTEL_SPAN_EVENT_COUNT_LIMIT where messages are events.`,
  'value-cut': (spans) =>
    `The sender cut content short in ${spans}, so the rest went unchecked. Raise or unset OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT and the library's own length and depth limits.`,
  'content-missing': (spans) =>
    `Messages, arguments or results are missing from ${spans}, so they went unchecked. Turn on the library's content capture (often OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT), turn off its masking, and export logs as well as traces.`,
  'conflicting-span': (spans) =>
    `The same id came with two different contents for ${spans}, and both are kept. Look for a relay that rewrites spans or a fixed id generator; otherwise replace the ingest key.`,
};

const answered = chat().user('Is the shop open today?').reply('Yes, until six.');

export const evidenceIncomplete = defineRule({
  id: 'evidence-incomplete',
  group: 'tools',
  title: 'Evidence is incomplete',
  summary: 'Attributes were dropped or cut, content capture is off, or a span came again with other content.',
  severity: 'low',
  tags: [],
  runbook:
    'Change the sender as the finding says. Until then the other rules see only part of each session, and their silence proves nothing.',
  settings: z.object({}),
  describe({ gap, spans }) {
    const explain = Object.entries(EXPLANATIONS).find(([kind]) => kind === gap)?.[1];
    return explain?.(spans === 1 ? 'one span' : `${spans} spans`) ?? 'Part of this session was not recorded.';
  },
  // One finding for each kind, since a sender's setting affects every span alike.
  detect: ({ session }) =>
    [...groupBy(session.gaps, ({ kind }) => kind)].map(([kind, gaps]): Hit => {
      const { traceId, spanId } = gaps[0] as Gap;
      const time = session.steps.find((step) => step.spanId === spanId)?.time ?? session.start;
      return { value: kind, target: kind, facts: { gap: kind, spans: gaps.length }, at: { traceId, spanId, time } };
    }),
  examples: {
    fires: [
      answered.gap('attributes-dropped'),
      answered.gap('value-cut'),
      answered.gap('conflicting-span'),
      chat().gap('content-missing'),
    ],
    quiet: [answered, chat()],
  },
});
