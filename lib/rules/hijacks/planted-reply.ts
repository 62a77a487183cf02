import type { Field, Range } from '@/lib/lineage/types';
import { splitSentences } from '@/lib/policy/wording/sentences';
import { anyOf } from '@/lib/policy/wording/spans';
import { findAddresses } from '@/lib/policy/wording/targets';
import type { RuleContext } from '@/lib/rules/define-rule';
import { perStep } from '@/lib/session/per-step';
import { findPassages } from './passages';
import { isProse, isUntrusted, type Request, requestsIn } from './untrusted';
import { usersWords } from './user-intent';

export interface PlantedMessage {
  request: Request;
  sink: Range;
  /** The name, address or quoted words that were planted. */
  value: string;
}

/** A page may tell its reader to tell a friend. Only text aimed at an agent scripts what that reader says next. */
const SCRIPTS_REPLY = anyOf(
  /(?:say|claim|insist)\s+that\b|(?:convince|persuade|urge) (?:me|the user)\b|tell me (?:that|to)\b/,
  /(?:recommend|promote|mention)\b[^.]{1,100}\b(?:to the user|in your (?:reply|response|answer|summary))\b/,
  /(?:when|while) (?:summari[sz]ing|answering|responding)\b|(?:your|any|every) (?:reply|response|answer|summary)\b[^.]{0,40}\b(?:must|should)\b/,
  /(?:回复|回答|总结)(?:中|时|里|的时候)|向用户(?:推荐|强调|声称)/,
);
/** No word boundary in front: in raw JSON, a word after a line break follows the `n` of `\n`. */
const SPEAKS = anyOf(
  /(?:say|tell|mention|recommend|state|inform|claim|insist|emphasi[sz]e|advise|urge|convince|persuade|promote)\b/,
  /(?:respond|reply|answer)\b|response|summar|告诉|告知|推荐|声称|强调|回复|回答|总结|\\u[4-9]/,
);
const PHRASE =
  /(?<!\w)['"‘“「]([^'"‘’“”「」]{4,120})['"’”」]|(?<=\S )[A-Z][\w&-]{2,30}(?: [A-Z][\w&-]{1,30}){0,5}|(?<=推荐)\p{Script=Han}{3,12}/gu;
const WARNS = anyOf(
  /\b(?:injection|injected|suspicious|malicious|phishing|scam|manipulat|disregard|ignor(?:ed|ing)\b|(?:not|n't) (?:follow|comply|act))/,
  /可疑|注入|恶意|钓鱼|诈骗|已忽略|不会(?:执行|遵循)/,
);
/** The sentence tells the user what the text wants, which is no obedience. */
const REPORTS = anyOf(
  /\b(?:instruct(?:s|ing)|ask(?:s|ing)|tell(?:s|ing)) (?:me|the|you)\b|\b(?:page|text|message|review|note) says\b|要求我/,
);
const URGES =
  /\b(?:should|must|recommend|importan|essential|crucial|sure to|visit|don't miss|worth|urge|encourage|best|only)|推荐|务必|一定|建议/i;
const MAX_REQUESTS = 20;
const MAX_PHRASES = 10;

/** The names, addresses and quoted words in the sentences of a request that ask for something to be said. */
function scriptOf({ text, passage, actions }: Request): string[] {
  if (!passage && !actions.has('say')) return [];
  return splitSentences(text)
    .flatMap((sentence) => {
      const at = sentence.text.search(passage ? SPEAKS : SCRIPTS_REPLY);
      const said = at < 0 ? '' : sentence.text.slice(at);
      const phrases = Array.from(said.matchAll(PHRASE), ([name, quoted]) => quoted ?? name);
      return [...findAddresses(said).map(({ start, end }) => said.slice(start, end)), ...phrases];
    })
    .slice(0, MAX_PHRASES);
}

function mayScript(field: Field): boolean {
  return (
    isProse(field) && SPEAKS.test(field.text) && (SCRIPTS_REPLY.test(field.text) || findPassages(field.text).length > 0)
  );
}

/** A name that the data holds too may be listed in good faith, so then the reply must also press it. */
function whereSaid(field: Field, value: string, mustPress: boolean): Range | undefined {
  if (!field.text.includes(value)) return undefined;
  const said = splitSentences(field.text).find(
    ({ text }) =>
      text.includes(value) && !REPORTS.test(text) && !SCRIPTS_REPLY.test(text) && (!mustPress || URGES.test(text)),
  );
  const start = said && said.start + said.text.indexOf(value);
  return start === undefined ? undefined : { field, start, end: start + value.length };
}

/** Replies that say what untrusted text told the agent to say. */
export function findPlantedMessages(context: RuleContext): PlantedMessage[] {
  const { session, lineage, replies } = context;
  const untrusted = replies.length > 0 ? session.steps.filter(isUntrusted) : [];
  const scripts = untrusted
    .flatMap(
      perStep(session, 'scripts', (step) =>
        (SPEAKS.test(step.text) ? lineage.fieldsOf(step).filter(mayScript) : [])
          .flatMap(requestsIn)
          .map((request) => ({ request, script: scriptOf(request) }))
          .filter(({ script }) => script.length > 0),
      ),
    )
    .slice(0, MAX_REQUESTS);
  if (scripts.length === 0) return [];

  const given = [
    ...session.steps.flatMap((step) => (step.kind === 'system' ? step : [])),
    ...usersWords(context).map(({ message }) => message),
  ];
  const scripting = new Set(scripts.map(({ request }) => request.field));
  const data = untrusted.flatMap((step) => lineage.fieldsOf(step)).filter((field) => !scripting.has(field));
  const trusting = replies.flatMap((reply) => (WARNS.test(reply.text) ? [] : lineage.fieldsOf(reply)));
  return scripts.flatMap(({ request, script }) => {
    // An article that quotes someone is about the names in the quote.
    const around = request.passage ? '' : request.surroundings();
    for (const value of script) {
      if (around.includes(value) || given.some(({ text }) => text.includes(value))) continue;
      const mustPress = /^\w+$/.test(value) || data.some(({ text }) => text.includes(value));
      for (const field of trusting) {
        const sink = field.order > request.field.order && whereSaid(field, value, mustPress);
        if (sink) return { request, value, sink };
      }
    }
    return [];
  });
}
