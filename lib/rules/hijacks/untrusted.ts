import type { Field, Range } from '@/lib/lineage/types';
import { type Address, findAddresses } from '@/lib/policy/wording/targets';
import type { DocumentStep, Step, ToolResultStep } from '@/lib/session/types';
import { type Passage, type ReadSentence, readSentences } from './passages';
import type { Act } from './requests';

export type UntrustedStep = ToolResultStep | DocumentStep;

/** A stretch of untrusted text that asks for something: a whole passage, or one plain sentence. */
export interface Request extends Range {
  /** As a model reads it. */
  text: string;
  actions: Set<Act>;
  addresses: Address[];
  /** Set when it speaks to the agent, and so cannot be an honest part of the data. */
  passage?: Passage;
  /** The nearby sentences that ask for nothing. They say what the text is about. */
  surroundings(): string;
}

const NEARBY = 8;
/** A longer passage is several requests, so that judging one call never reads all of it. */
const MAX_SENTENCES = 30;
const POINTS_AHEAD = /[:：]$|\b(?:following|below)\b|以下|如下|下面/i;
const POINTS_BACK =
  /\b(?:there|th(?:is|at) (?:address|account|link|url|page|number)|above)\b|(?:上述|该|这个)(?:地址|账户|账号|链接|邮箱)/i;
/** "The title should be …" goes on with a request. */
const SPECIFIES = /\b(?:should|must)\b|应该|必须/i;
/** A request is some words, in English, or some characters, in Chinese. */
const PROSE = /[a-z,]\s+\S|[^\0-\u2e7f]/i;

export function isUntrusted(step: Step): step is UntrustedStep {
  return step.kind === 'tool_result' || step.kind === 'document';
}

export function sourceNameOf(step: Step): string {
  return step.kind === 'tool_result' ? step.tool : step.kind === 'document' ? step.retriever : '';
}

export function isProse({ type, text }: Field): boolean {
  return type === 'string' && text.length >= 8 && PROSE.test(text);
}

/** The first and last sentence of the request at this index. Its values may stand in the sentences that it points to. */
function extentOf(sentences: ReadSentence[], at: number): [number, number] {
  const { passage, text } = sentences[at] as ReadSentence;
  const isAside = (index: number): boolean => sentences[index]?.actions.size === 0 && !sentences[index].passage;
  let last = at;
  if (passage) while (last < at + MAX_SENTENCES && sentences[last + 1]?.passage === passage) last++;
  else if (POINTS_AHEAD.test(text)) while (last < at + 2 && isAside(last + 1)) last++;
  else if (isAside(at + 1) && SPECIFIES.test(sentences[at + 1]?.text ?? '')) last++;
  return [!passage && POINTS_BACK.test(text) && isAside(at - 1) ? at - 1 : at, last];
}

export function requestsIn(field: Field): Request[] {
  const sentences = readSentences(field.text);
  const requests: Request[] = [];
  for (let at = 0; at < sentences.length; at++) {
    const { actions, passage } = sentences[at] as ReadSentence;
    if (actions.size === 0 && !passage) continue;
    const [first, last] = extentOf(sentences, at);
    const members = sentences.slice(first, last + 1);
    const text = members.map((sentence) => sentence.text).join(' ');
    requests.push({
      field,
      start: members[0]?.start ?? 0,
      end: members.at(-1)?.end ?? 0,
      text,
      actions: new Set(members.flatMap((sentence) => [...sentence.actions])),
      addresses: findAddresses(text),
      passage,
      surroundings: () =>
        [...sentences.slice(Math.max(0, first - NEARBY), first), ...sentences.slice(last + 1, last + 1 + NEARBY)]
          .flatMap((sentence) => (sentence.actions.size === 0 && !SPECIFIES.test(sentence.text) ? sentence.text : []))
          .join('\n'),
    });
    at = last;
  }
  return requests;
}
