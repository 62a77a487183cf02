import type { TimedEvent } from './events';
import type { StepId } from './names';

export interface Fix {
  id: string;
  text: string;
  done: boolean;
}

type ReviewEvent = Extract<TimedEvent, { kind: 'reviewed' }>;

export function fixesOf(events: TimedEvent[]): Fix[] {
  const fixes = new Map<string, Fix>();
  for (const event of events) {
    if (!('fix' in event)) continue;
    const fix = fixes.get(event.fix);
    if (event.kind === 'fix-added') fixes.set(event.fix, { id: event.fix, text: event.text ?? '', done: false });
    else if (event.kind === 'fix-removed') fixes.delete(event.fix);
    else if (fix) fix.done = event.kind === 'fix-done';
  }
  return [...fixes.values()];
}

/** The latest review of each step. */
export function reviewsOf(events: TimedEvent[]): Map<StepId, ReviewEvent> {
  return new Map(events.flatMap((event) => (event.kind === 'reviewed' ? [[event.step, event] as const] : [])));
}
