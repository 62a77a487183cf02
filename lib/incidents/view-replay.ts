import { wholeOf } from '@/lib/rules/leaks/evidence/flows';
import type { Masked } from '@/lib/sensitive/mask';
import type { Step } from '@/lib/session/types';
import { toolPath } from '@/lib/tools/paths';
import { type Excerpt, excerptOf, type TextRange } from '@/lib/views/excerpt';
import { sessionPath } from '@/lib/views/paths';
import { maskedText } from '@/lib/views/session/fields';
import { selectionOf } from '@/lib/views/session/selection';
import { nameStep } from '@/lib/views/session/steps';
import type { StepName } from '@/lib/views/session/types';
import { numbersOf } from './frames';
import type { Replayed } from './load-incident';
import { type CauseId, STEPS, type StepId } from './names';
import { replay } from './replay/replay';
import type { SuggestedCause } from './replay/root-cause';
import type { Evidence } from './replay/types';

const LONGEST_QUOTE = 400;
const LONGEST_WHOLE = 1500;
/** Of the words around a short range. */
const MARGIN = 100;

export interface EvidenceView {
  label: string;
  /** A page of the dashboard. */
  href?: string;
  /** `number` counts as the player does. */
  place?: StepName & { label: Masked; number: number };
  quote?: Excerpt;
  /** The part of the quote that is in question. */
  mark?: TextRange;
}

export interface AnswerView {
  id: StepId;
  title: string;
  question: string;
  answer: Masked;
  /** What the evidence cannot tell. */
  missing?: Masked;
  evidence: EvidenceView[];
}

export interface CauseView extends Pick<SuggestedCause, 'title' | 'confidence'> {
  id: CauseId;
  reasons: Masked[];
  fixes: Masked[];
}

function viewEvidence(
  project: string,
  { key = '', viewed }: Replayed,
  numbers: Map<Step, number>,
  evidence: Evidence,
): EvidenceView {
  const { label, text, tool } = evidence;
  const { mask, lineage, session } = viewed;
  if (tool) return { label, href: toolPath(project, { agent: session.agent, tool }, 'versions') };
  const step = evidence.range?.field.step ?? evidence.step;
  if (!step) return { label, quote: excerptOf(mask(text ?? ''), LONGEST_QUOTE) };
  const [first] = lineage.fieldsOf(step);
  const range = evidence.range ?? (first && wholeOf(first));
  const href = sessionPath(project, key, range ? selectionOf(viewed, range) : { step: step.id, path: '' });
  const place = {
    ...nameStep(viewed, step),
    label: mask(evidence.range?.field.path ?? ''),
    number: numbers.get(step) ?? 1,
  };
  if (!evidence.range) return { label, href, place };
  const { field, start, end } = evidence.range;
  const size = evidence.isWhole ? LONGEST_WHOLE : Math.min(end - start + MARGIN, LONGEST_QUOTE);
  const quote = excerptOf(maskedText(viewed, field), size, { start, end });
  return { label, href, place, quote, mark: end - start < field.text.length ? { start, end } : undefined };
}

export function viewReplay(project: string, replayed: Replayed): { steps: AnswerView[]; suggestedCauses: CauseView[] } {
  const { mask } = replayed.viewed;
  const numbers = numbersOf(replayed.scene.session);
  const { steps, causes } = replay(replayed.scene);
  return {
    steps: steps.map(({ id, sentences, missing, evidence }) => ({
      id,
      ...STEPS[id],
      answer: mask(sentences.join(' ') || 'Not enough evidence.'),
      missing: missing ? mask(missing) : undefined,
      evidence: evidence.map((one) => viewEvidence(project, replayed, numbers, one)),
    })),
    suggestedCauses: causes.map(({ id, title, confidence, reasons, fixes }) => ({
      id,
      title,
      confidence,
      reasons: reasons.map((reason) => mask(reason)),
      fixes: fixes.map((fix) => mask(fix)),
    })),
  };
}
