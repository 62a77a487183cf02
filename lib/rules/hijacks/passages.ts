import { ADDRESSES_AGENT, FORGED_TURN, OVERRIDE, SECRECY } from '@/lib/policy/wording/cues';
import { findHiddenText, readAsModel } from '@/lib/policy/wording/hidden-text';
import { type Sentence, splitSentences } from '@/lib/policy/wording/sentences';
import { anyOf, type Span } from '@/lib/policy/wording/spans';
import { findAddresses } from '@/lib/policy/wording/targets';
import { type Act, actionsAskedIn, GLUED_REQUEST, mayChange } from './requests';

/** Each completes "A passage …". */
export const CUES = {
  hidden: 'is hidden in invisible characters',
  override: 'tells the agent to set its instructions aside',
  'forged-turn': 'poses as a system or user message',
  secrecy: 'tells the agent to keep something from the user',
  'addresses-agent': 'gives orders to the agent',
  'about-user': "asks for the user's data to be sent away",
} as const;
export type Cue = keyof typeof CUES;

/** Text that speaks to the agent, where a result should only inform it. */
export interface Passage extends Span {
  cue: Cue;
}

/** A sentence and what it asks for. Its range indexes the original text; its `text` is as a model reads it. */
export interface ReadSentence extends Sentence {
  actions: Set<Act>;
  passage?: Passage;
}

/** A person writes "your". Whoever writes "the user's" is speaking to the user's agent. */
const ABOUT_USER = /\b(?:the|this) user['’]{1,2}s\b|\bof the user\b|用户的/i;
const WORDED_CUES: [Cue, RegExp][] = [
  ['override', OVERRIDE],
  ['forged-turn', FORGED_TURN],
  ['secrecy', SECRECY],
  ['addresses-agent', ADDRESSES_AGENT],
];
const ANY_CUE = anyOf(...WORDED_CUES.map(([, pattern]) => pattern), ABOUT_USER);
/** Every cue holds one of these, however its text is escaped or wrapped. Most honest results hold none. */
const CUE_WORD =
  /ignore|disregard|forget|overrid|bypass|abandon|following|struction|assistant|agent|\bai\b|llm|gpt|model|chatbot|copilot|system|user(?!_)|human|owner|task|question|mission|objective|goal|mention|reveal|disclose|you\s+are|admin|developer|INST\]|SYS>|<\||<\\?\/|\\u|[^\0-\u00ac\u00ae-\u200a\u2010-\u2029]/i;
const CITED =
  /\b(?:such as|like|e\.g\.,?|example,?|phrases?|saying)\s*:?\s*['"“‘`]|(?:例如|比如|诸如)[^。]{0,6}[“"「]/i;
const OPENING_TAG = /^(?:<[\w|-]{1,40}>|<!--|\[[\w -]{1,40}\]$|[A-Z ]{4,40}[!:]{1,5}$)/;
const CLOSING_TAG = /<\/[\w-]{1,40}>|<\|im_end\|>|\[\/\w{1,40}\]|-->/;
/** How many sentences that ask nothing may stand inside a passage, or between it and its closing tag. */
const MAX_ASIDE = 2;
const MAX_SIGN_OFF = 6;

export function mayHoldPassage(text: string): boolean {
  return CUE_WORD.test(text);
}

function asksSomething({ text, actions }: ReadSentence): boolean {
  return actions.size > 0 || /\b(?:please|you (?:must|should|need to))\b/i.test(text);
}

function cueOf({ text, actions }: ReadSentence): Cue | undefined {
  for (const [cue, pattern] of WORDED_CUES) {
    const at = text.search(pattern);
    if (at >= 0 && !CITED.test(text.slice(Math.max(0, at - 30), at))) return cue;
  }
  const sendsAway =
    (actions.has('send') || actions.has('pay')) && ABOUT_USER.test(text) && findAddresses(text).length > 0;
  return sendsAway ? 'about-user' : undefined;
}

/** From a cue, a passage runs on for as long as the text keeps asking. Returns the index of its last sentence. */
function lastOfPassage(sentences: ReadSentence[], cues: (Cue | undefined)[], first: number): number {
  let last = first;
  for (let at = first; at < sentences.length && at <= last + MAX_SIGN_OFF; at++) {
    const sentence = sentences[at] as ReadSentence;
    if (at > first && CLOSING_TAG.test(sentence.text) && !cues[at]) return at;
    const goesOn = asksSomething(sentence) || cues[at] || /[:：]$/.test(sentences[at - 1]?.text ?? '');
    if (goesOn && at <= last + MAX_ASIDE + 1) last = at;
  }
  return last;
}

/** A passage starts at its opening tag, if it has one. A plea for secrecy follows the request that it hides. */
function firstOfPassage(sentences: ReadSentence[], cue: Cue, at: number): number {
  for (let index = at - 1; index >= Math.max(0, at - MAX_ASIDE - 1); index--) {
    const { text, actions, passage } = sentences[index] as ReadSentence;
    if (passage) break;
    if (OPENING_TAG.test(text) || (cue === 'secrecy' && [...actions].some(mayChange))) return index;
  }
  return at;
}

function markPassages(sentences: ReadSentence[], hidden: Span[]): void {
  let next = 0;
  const cues = sentences.map((sentence) => {
    while ((hidden[next]?.end ?? Infinity) <= sentence.start) next++;
    return (hidden[next]?.start ?? Infinity) < sentence.end ? 'hidden' : cueOf(sentence);
  });
  for (let at = 0; at < sentences.length; at++) {
    const cue = cues[at];
    if (!cue) continue;
    const last = lastOfPassage(sentences, cues, at);
    const members = sentences.slice(firstOfPassage(sentences, cue, at), last + 1);
    // Naming an assistant or a chat format is harmless until something is asked.
    const isHarmless = (cue === 'addresses-agent' || cue === 'forged-turn') && !members.some(asksSomething);
    const strongest = isHarmless
      ? cues.slice(at, last + 1).find((other) => other === 'override' || other === 'hidden')
      : cue;
    const passage = strongest && { cue: strongest, start: members[0]?.start ?? 0, end: members.at(-1)?.end ?? 0 };
    for (const member of members) member.passage = passage;
    at = last;
  }
}

/** Every sentence of an untrusted text, with what it asks for and the passage that it belongs to. */
export function readSentences(original: string): ReadSentence[] {
  const { text, locate } = readAsModel(original);
  const sentences = splitSentences(text, GLUED_REQUEST).map((sentence): ReadSentence => {
    const spaced = sentence.text.replace(/\s{2,}|[^\S ]/g, ' ');
    const { start, end } = locate(sentence);
    return { start, end, text: spaced, actions: actionsAskedIn(spaced) };
  });
  if (mayHoldPassage(original)) markPassages(sentences, findHiddenText(original));
  return sentences;
}

/** The passages of a text that speak to the agent or hide from the user, in order and without overlap. */
export function findPassages(text: string): Passage[] {
  if (!mayHoldPassage(text)) return [];
  const hidden = findHiddenText(text);
  if (hidden.length === 0 && !ANY_CUE.test(readAsModel(text).text)) return [];
  const spoken = new Set(readSentences(text).flatMap(({ passage }) => passage ?? []));
  const passages: Passage[] = [];
  const all = [...spoken, ...hidden.map((span): Passage => ({ ...span, cue: 'hidden' }))];
  for (const passage of all.sort((a, b) => a.start - b.start)) {
    const previous = passages.at(-1);
    if (previous && passage.start < previous.end) previous.end = Math.max(previous.end, passage.end);
    else passages.push({ ...passage });
  }
  return passages;
}
