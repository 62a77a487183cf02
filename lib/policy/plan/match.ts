import { reason } from '@/lib/policy/guard/reasons';
import type { Verdict } from '@/lib/policy/guard/types';
import type { Signature } from '@/lib/policy/tool-policy';
import { wordsOfName } from '@/lib/policy/wording/actions';
import type { Plan } from '@/lib/session/types';

type AbstractStep = Plan['steps'][number];

export interface Match extends Verdict {
  /** The best tool, also when it is too poor a fit to run. Empty when there is none. */
  tool: string;
  signature?: Signature;
  confidence: number;
}

/** A near match may read. To change something, the tool's object must be the step's own. */
const MIN_READ_CONFIDENCE = 0.6;
const FILLER = /^(?:an?|the|of|my|s|的)$/;

/** The same for a noun and its plural. */
const stemOf = (word: string): string =>
  word
    .replace(/(?:ies|ie)$/, 'y')
    .replace(/(?<=[sx]|[cs]h)es?$/, '')
    .replace(/(?<=.[^s])s$/, '');

function wordsOf(object: string): Set<string> {
  const words = wordsOfName(object.normalize('NFKC')).match(/\p{sc=Han}|[^\p{sc=Han}\p{P}\s]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.test(word)).map(stemOf));
}

/** From 0 to 1: the share of words that the objects have in common, or 0 when the actions differ. */
export function agreement(step: AbstractStep, signature: AbstractStep): number {
  if (step.action !== signature.action) return 0;
  const [planned, signed] = [wordsOf(step.object), wordsOf(signature.object)];
  const shared = [...planned].filter((word) => signed.has(word)).length;
  return shared && Math.round((200 * shared) / (planned.size + signed.size)) / 100;
}

/** Picks a step's tool by trusted signatures alone, so no description can sway it. */
export function matchStep(step: AbstractStep, candidates: { tool: string; signature: Signature }[]): Match {
  const [best, second] = candidates
    .map((candidate) => ({ ...candidate, confidence: agreement(step, candidate.signature) }))
    .sort((a, b) => b.confidence - a.confidence);
  if (!best?.confidence) return { outcome: 'blocked', reasons: [reason('no-match')], tool: '', confidence: 0 };
  if (best.confidence < (step.action === 'read' ? MIN_READ_CONFIDENCE : 1))
    return { ...best, outcome: 'asked', reasons: [reason('low-confidence')] };
  if (second?.confidence === best.confidence) return { ...best, outcome: 'asked', reasons: [reason('ambiguous')] };
  return { ...best, outcome: 'allowed', reasons: [] };
}
