import { describeFinding } from '@/lib/rules/describe';
import type { Severity } from '@/lib/rules/types';
import type { Masked } from '@/lib/sensitive/mask';
import { loadEvents, type TimedEvent } from './events';
import type { AlertOutline } from './links';
import { type IncidentRow, toIncidentRow } from './list-incidents';
import { type LoadedIncident, replayOf } from './load-incident';
import type { CauseId } from './names';
import { listOwners } from './owners';
import { fixesOf, reviewsOf } from './progress';
import { describeEvent } from './timeline';
import { openTitle } from './title';
import { type FrozenView, viewFrozen } from './view-frozen';
import { type AnswerView, type CauseView, viewReplay } from './view-replay';

export interface ReviewView {
  verdict: 'confirmed' | 'corrected';
  note?: Masked;
  cause?: CauseId;
  by: string;
  time: Date;
}

export interface TimelineEntry {
  position: number;
  time: Date;
  actor: string;
  kind: TimedEvent['kind'];
  summary: Masked;
  text?: Masked;
}

/** All of an incident that may leave the server. The API, the pages and the reports are made from it. */
export interface IncidentView extends IncidentRow {
  /** The key of the session that the steps replay. */
  replayed: string | null;
  steps: (AnswerView & { review?: ReviewView })[];
  suggestedCauses: CauseView[];
  fixes: { id: string; text: Masked; done: boolean }[];
  alerts: { id: string; rule: string; severity: Severity; sentence: Masked }[];
  /** `sessionId` is null once the content is gone. */
  sessions: { key: string; sessionId: Masked | null; start: Date | null }[];
  frozen: FrozenView;
  timeline: TimelineEntry[];
}

export async function viewIncident(incident: LoadedIncident, replayed = replayOf(incident)): Promise<IncidentView> {
  const { access, vault, row, mask } = incident;
  const [events, owners] = await Promise.all([loadEvents(vault, row.id), listOwners(access)]);
  const { steps, suggestedCauses } = viewReplay(access.project.slug, replayed);
  const reviews = reviewsOf(events);
  const fixTexts = new Map(events.flatMap((event) => (event.kind === 'fix-added' ? [[event.fix, event.text]] : [])));
  const shown = (text: string | undefined): Masked | undefined => (text ? mask(text) : undefined);
  return {
    ...toIncidentRow(row, mask(openTitle(vault, row)), owners),
    replayed: replayed.key ?? null,
    steps: steps.map((step) => {
      const event = reviews.get(step.id);
      if (!event) return step;
      const { verdict, text, cause, actor: by, time } = event;
      return { ...step, review: { verdict, note: shown(text), cause, by, time } };
    }),
    suggestedCauses,
    fixes: fixesOf(events).map((fix) => ({ ...fix, text: mask(fix.text) })),
    alerts: incident.alerts.map(({ alertId, outline }) => {
      const { rule, severity, facts } = outline as AlertOutline;
      return { id: alertId, rule, severity, sentence: mask(describeFinding({ rule, facts })) };
    }),
    sessions: incident.sessions.map(({ key, opened }) => ({
      key,
      sessionId: opened ? mask(opened.session.id) : null,
      start: opened ? new Date(opened.session.start) : null,
    })),
    frozen: viewFrozen(replayed),
    timeline: events.map((event) => ({
      position: event.position,
      time: event.time,
      actor: event.actor,
      kind: event.kind,
      summary: mask(describeEvent(event)),
      text: shown('fix' in event ? fixTexts.get(event.fix) : event.text),
    })),
  };
}
