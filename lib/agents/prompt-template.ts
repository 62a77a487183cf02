import { compareText, groupBy } from '@/lib/collections';
import { promptsOf } from '@/lib/context/prompts';
import { valuesNamed } from '@/lib/sensitive/context-values';
import { inferValues } from '@/lib/sensitive/prompt-fields/infer';
import { type Span, withoutOverlaps } from '@/lib/sensitive/views';
import { perStep } from '@/lib/session/per-step';
import type { MessageStep, Session } from '@/lib/session/types';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
/** What templates fill in without a label. Other figures stay, since a changed limit is a changed prompt. */
const UNLABELLED = new RegExp(
  [
    '⟦secret:[^⟧]{1,60}⟧',
    '\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b',
    '\\b\\d{4}-\\d\\d-\\d\\d(?:[T ][\\d:.]{5,18}(?:Z|[+-][\\d:]{4,5})?)?',
    '\\b\\d{4}年\\d\\d?月\\d\\d?日',
    `\\b(?:[A-Z][a-z]{2,5}day, )?(?:${MONTH} \\d\\d?,|\\d\\d? ${MONTH}) \\d{4}`,
    '\\b\\d\\d?:\\d\\d:\\d\\d\\b',
  ].join('|'),
  'g',
);

function cutsOf(prompt: string, declared: string[]): (Span & { names: string[] })[] {
  const inferred = [...groupBy(inferValues(prompt), (value): Span => value.varying ?? value)].map(([span, values]) => ({
    start: span.start,
    end: span.end,
    names: [...new Set(values.map(({ name }) => name))].sort(compareText),
  }));
  const named = declared.flatMap((name) => valuesNamed(name, prompt).map((span) => ({ ...span, names: [name] })));
  const others = [...prompt.matchAll(UNLABELLED)].map(({ 0: value, index }) => ({
    start: index,
    end: index + value.length,
    names: ['*'],
  }));
  return withoutOverlaps([...inferred, ...named, ...others]);
}

/** A prompt with `⟦name⟧` in place of each value. The text is taken from `shown`, which may be the prompt masked. */
export function templateOf(prompt: string, declared: string[], shown = prompt): string {
  let [template, at] = ['', 0];
  for (const { start, end, names } of cutsOf(prompt, declared)) {
    template += `${shown.slice(at, start)}⟦${names.join(', ')}⟧`;
    at = end;
  }
  const lines = (template + shown.slice(at)).trim().split(/\r?\n/);
  // A list is the same template however many entries it has.
  const entry = (line = ''): string => line.replace(/^\d{1,3}[.)] /, '');
  return lines.filter((line, index) => !line.includes('⟧') || entry(line) !== entry(lines[index - 1])).join('\n');
}

export interface SessionPrompt {
  subAgent?: string;
  /** Equal for prompts that surely have one template. It holds their values. */
  identity: string;
  /** Applies `show` to each system message before its values are cut out. */
  template(show?: (text: string) => string): string;
}

/** The distinct system prompts of a session's model calls. */
export function sessionPrompts(session: Session): SessionPrompt[] {
  const fields = session.steps.flatMap((step) => (step.kind === 'context' ? step.fields : []));
  const declared = [...new Set(fields.map(({ name }) => name))];
  const plainTemplateOf = perStep(session, `template ${JSON.stringify(declared)}`, ({ text }: MessageStep) =>
    templateOf(text, declared),
  );
  const prompts = new Map<string, SessionPrompt>();
  for (const [{ subAgent }, messages] of promptsOf(session)) {
    const key = `${messages.map(({ id }) => id)} ${subAgent}`;
    if (messages.length === 0 || prompts.has(key)) continue;
    prompts.set(key, {
      subAgent,
      identity: [subAgent, declared, ...messages.map(({ text }) => text)].join('\0'),
      template: (show) =>
        messages.map(show ? ({ text }) => templateOf(text, declared, show(text)) : plainTemplateOf).join('\n\n'),
    });
  }
  return [...prompts.values()];
}
