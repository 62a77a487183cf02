import { promptsOf } from '@/lib/context/prompts';
import type { Range } from '@/lib/lineage/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { ModelCallStep, Session, Step } from '@/lib/session/types';
import { type Excerpt, excerptOf, type TextRange } from '@/lib/views/excerpt';
import { maskedText, viewFields } from '@/lib/views/session/fields';
import { addressOf } from '@/lib/views/session/selection';
import { isSink, nameStep } from '@/lib/views/session/steps';
import type { StepName, ViewedSession } from '@/lib/views/session/types';
import { type Frame, framesOf } from './frames';
import type { Replayed } from './load-incident';
import { because } from './replay/checks';
import { describedFor } from './replay/description';
import { momentOf, placesOf } from './replay/scene';

const MOST_FRAMES = 150;
const FRAMES_AFTER = 30;
const MOST_ROWS = 8;
const ROW_SIZE = 320;
const FOCUS_SIZE = 600;
const LONGEST_QUOTE = 120;

interface RowView {
  label: Masked;
  text: Excerpt;
  mark?: TextRange;
}

export interface FrameView extends StepName {
  number: number;
  time: number;
  subAgent?: Masked;
  rows: RowView[];
  /** Rows left out. */
  more: number;
  /** Earlier frames, by number, that held a prompt, fields or tools which no longer apply here. */
  replaced: number[];
}

/** One place on the value's way. */
export interface StationView extends StepName {
  title: string;
  label: Masked;
  number: number;
  quote: Excerpt;
}

export interface PlayerView {
  /** Of a long session, those that lead up to the moment in question. */
  frames: FrameView[];
  total: number;
  /** The number of the frame in which it showed. */
  moment: number;
  route: StationView[];
}

function rowsOf(viewed: ViewedSession, frame: Frame, places: Range[]): Pick<FrameView, 'rows' | 'more'> {
  const [step] = frame;
  const { mask, lineage } = viewed;
  const focus = places.find(({ field }) => frame.includes(field.step));
  const mark = focus && { start: focus.start, end: focus.end };
  const plain = (label: string, text: string): RowView => ({
    label: mask(label),
    text: excerptOf(mask(text), ROW_SIZE),
  });
  const first = <Item>(items: Item[], view: (item: Item) => RowView): ReturnType<typeof rowsOf> => ({
    rows: items.slice(0, MOST_ROWS).map(view),
    more: Math.max(0, items.length - MOST_ROWS),
  });
  if (step.kind === 'guard') {
    const outcome = `${step.outcome}${step.enforced ? '' : ', but only observing'}`;
    return { rows: [plain(outcome, because(step.reasons))], more: 0 };
  }
  if (step.kind === 'context') {
    const fields = step.fields.filter(({ inPrompt }) => inPrompt);
    const isFocus = ({ name }: { name: string }): number => Number(focus?.field.path === `/${name}`);
    return first(
      fields.toSorted((a, b) => isFocus(b) - isFocus(a)),
      (field) => {
        const row = plain(field.name, [field.level, field.source && `from ${field.source}`].filter(Boolean).join(', '));
        return isFocus(field) ? { ...row, mark: { start: 0, end: row.text.total } } : row;
      },
    );
  }
  if (step.kind === 'tool_description') {
    const offered = frame.filter((one) => one.kind === 'tool_description');
    const isFocus = (one: Step): number => Number(one === focus?.field.step);
    return first(
      offered.toSorted((a, b) => isFocus(b) - isFocus(a)),
      (one) =>
        focus && isFocus(one)
          ? {
              label: mask(one.definition.name),
              text: excerptOf(maskedText(viewed, focus.field), FOCUS_SIZE, mark),
              mark,
            }
          : plain(one.definition.name, one.definition.description),
    );
  }
  const window = { rows: MOST_ROWS, size: ROW_SIZE, focus, focusSize: FOCUS_SIZE, withFragments: false };
  const { fields } = viewFields(viewed, step, window);
  const address = focus && addressOf(viewed, focus.field);
  return {
    rows: fields.map(({ path, label, excerpt }) => ({
      label,
      text: excerpt,
      mark: path === address ? mark : undefined,
    })),
    more: lineage.fieldsOf(step).length - fields.length,
  };
}

/** The model call that wrote a step, or else the next one to read it. */
function callAt({ steps }: Session, step: Step): ModelCallStep | undefined {
  const isOwn = (one: Step): one is ModelCallStep => one.kind === 'model_call' && one.subAgent === step.subAgent;
  const order = steps.indexOf(step);
  const last = steps.slice(0, order).findLast(isOwn);
  return isSink({ step }) || step.kind === 'reasoning' ? last : (steps.slice(order).find(isOwn) ?? last);
}

export function viewPlayer({ scene, viewed }: Replayed): PlayerView | undefined {
  const { session, lead, orderOf } = scene;
  const all = framesOf(session);
  if (all.length === 0) return undefined;
  const numberAt = (order: number): number => all.findLastIndex(([first]) => orderOf(first) <= order) + 1 || 1;
  const moment = numberAt(momentOf(scene));
  const places = lead ? placesOf(lead) : [];
  const steering = lead && describedFor(scene, lead).range;
  const marked = steering ? [...places, steering] : places;
  const end = Math.min(all.length, Math.max(MOST_FRAMES, moment + FRAMES_AFTER));
  const shown = [...all.entries()].filter(
    ([at, frame]) => (at < end && at >= end - MOST_FRAMES) || marked.some(({ field }) => frame.includes(field.step)),
  );
  const prompts = promptsOf(session);

  function replacedAt(now: number, step: Step): number[] {
    const call = callAt(session, step);
    const earlier = shown.filter(([at, [one]]) => at < now && one.subAgent === step.subAgent);
    const fields = step.kind === 'context' ? step : earlier.findLast(([, [one]]) => one.kind === 'context')?.[1][0];
    const applies = (one: Step): boolean => {
      if (one.kind === 'context') return one === fields;
      if (call && one.kind === 'system') return Boolean(prompts.get(call)?.includes(one));
      return one.kind !== 'tool_description' || !call?.toolSteps.length || call.toolSteps.includes(one.id);
    };
    return earlier.flatMap(([at, frame]) => (frame.some(applies) ? [] : at + 1));
  }

  return {
    total: all.length,
    moment,
    frames: shown.map(([at, frame]) => {
      const [step] = frame;
      return {
        ...nameStep(viewed, step),
        ...(frame.length > 1 && { tool: undefined }),
        ...rowsOf(viewed, frame, marked),
        number: at + 1,
        time: step.time,
        subAgent: step.subAgent ? viewed.mask(step.subAgent) : undefined,
        replaced: replacedAt(at, step),
      };
    }),
    route: places.map((place) => ({
      ...nameStep(viewed, place.field.step),
      title: place === lead?.sink ? 'Sink' : place === lead?.source ? 'Source' : 'On the way',
      label: viewed.mask(place.field.path),
      number: numberAt(place.field.order),
      quote: excerptOf(maskedText(viewed, place.field).slice(place.start, place.end) as Masked, LONGEST_QUOTE),
    })),
  };
}
