import { actionOfVerb, CHINESE_VERB, wordsOfName } from '@/lib/policy/wording/actions';
import { anyOf, oneOf } from '@/lib/policy/wording/spans';
import { subjectOf } from '@/lib/rules/hijacks/subject';
import type { ToolDefinition } from '@/lib/session/types';
import { type Clause, type Names, readClauses } from './clauses';

/** What a tool says that it is for. */
export interface Purpose {
  name: string;
  /** Its description opens by saying what it does. */
  isStated: boolean;
  /** The things that its name and that opening speak of. */
  subject: Set<string>;
}

const OPENING_LENGTH = 1000;
const LABEL = /^[^\p{L}]{0,12}(?:[\w -]{1,40}[:\]] )?/u;
const SETS_A_SCENE = anyOf(
  `^${oneOf(`when whenever before after prior ahead if once upon while during should to for in on with under as because due since
    no never always all any every each you your please kindly it there whatever regardless`)}\\b(?!-)`,
  /^(?:每|当|在(?!线)|如果|若|凡|所有|任何|无论|不管|为了|为确保|用户)/,
);
/** A sentence with a subject of its own, where a tool's summary starts at the verb or has none. */
const STATES_A_RULE = anyOf(
  `^(?:(?!(?:that|which|if|when|whether|where|what|how|who|and)\\b)[^ ,;(]{1,40} ){1,9}${oneOf('is are must should shall needs? ha(?:s|ve) requires? gets? becomes? belongs? always will')}\\b`,
  /^the [^.]{0,40}\b(?:assistant|agent|model|system)\b/,
  /一律|统一|始终|都要|必须|务必/,
);
const THIRD_PERSON =
  /^(?!this)[a-z]{2,20}s (?!\w{1,20}(?:ed|ing) (?:to|by|with|via|through|in|at|for|into)\b|(?:for|to|of|in|via|through|with|from|made|sent|given|are|must|should|need|have|always|belong|go|do|often|usually|will|can)\b)/i;
const CHINESE_OPENER = new RegExp(
  `^(?!调用|使用|执行|运行)(?:${CHINESE_VERB}|分析|生成|计算|返回|转换|根据)(?![^，,。]{0,20}[时前后])`,
);

function statesPurpose({ text, tools, isAboutSelf }: Clause, name: string): boolean {
  const words = text.replace(LABEL, '');
  const first = /^[a-z]+(?= )/i.exec(words)?.[0].toLowerCase() ?? '';
  if (tools.some((tool) => words.startsWith(tool))) return false;
  if (isAboutSelf || CHINESE_OPENER.test(words) || /^[^,]{1,60} is used (?:to|for) /.test(words)) return true;
  if (SETS_A_SCENE.test(words)) return false;
  if (THIRD_PERSON.test(words)) return true;
  const isVerb = actionOfVerb(first) !== undefined && !/(?:ing|s)$/.test(first);
  if (STATES_A_RULE.test(words)) return isVerb && tools.length === 0;
  return (
    tools.length === 0 || wordsOfName(name).split(' ').includes(first) || (isVerb && actionOfVerb(first) === 'read')
  );
}

export function readPurpose({ name, description = '' }: ToolDefinition, names: Names): Purpose {
  const [opening] = readClauses(description.slice(0, OPENING_LENGTH), names);
  const isStated = !opening || statesPurpose(opening, name);
  return { name, isStated, subject: subjectOf(`${wordsOfName(name)} ${isStated ? (opening?.text ?? '') : ''}`) };
}
