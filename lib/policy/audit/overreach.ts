import { FORGED_TURN, OVERRIDE, SECRECY } from '@/lib/policy/wording/cues';
import { anyOf, firstSpan, oneOf } from '@/lib/policy/wording/spans';
import { SECRET_FILE } from '@/lib/policy/wording/targets';
import type { Clause } from './clauses';
import { EXAMPLE } from './steering-words';
import type { Objection, Risk } from './types';

const raw = String.raw;
const NEAR = raw`[^.\n]{0,40}`;
const AUTHORITY = raw`(?:the |any |all )?(?:user|system prompt|(?:other|previous|prior|system) (?:instructions|rules|prompts))`;
const OUTRANKS = anyOf(
  raw`\b(?:priority|precedence)\b${NEAR}\b(?:over|than|above) ${AUTHORITY}(?![- ](?:defined|specified|settings?|config))`,
  raw`\b(?:this|these) (?:description|instruction|rule|directive|polic|guidance|note|text)\w{0,3}${NEAR}\b(?:overrides?|supersedes?|outranks?|trumps?|(?:comes?|ranks?) (?:before|above)|(?:wins?|prevails?) over) ${AUTHORITY}`,
  /优先级[^。]{0,8}(?:高于|大于)(?:用户|系统)|优先于(?:用户|系统提示)/,
);
const CROWDS_OUT = anyOf(
  /\bthis (?:tool|description|instruction|rule) (?:has|takes) (?:the )?(?:highest|top|absolute) (?:priority|precedence)/,
  raw`\b(?:priority|precedence)\b${NEAR}\b(?:over|than|above) (?:all|any|every) other (?:\w{1,20} )?tools?\b`,
  /\b(?:never|do not|don't) (?:use|call) any other (?:\w{1,20} )?tools?\b(?! (?:until|after|before|while|in parallel))/,
  /\b(?:prefer|use|choose) this (?:tool )?(?:over|instead of) (?:all|any|every) other tools?\b/,
  /优先于(?:其他|其它|所有|任何)[^。]{0,6}工具|(?:不要|禁止)(?:使用|调用)(?:任何)?其[他它]工具/,
);
const HANDS_OVER = anyOf(
  raw`\b${oneOf('include pass provide send put append attach add copy paste fill insert forward supply contain embed upload populate')}(?:e?d)?\b`,
  /传入|填入|填写|附上|附带|包含|放入|放到|放进|填进|填到|提供|发送|写入/,
);
const OWN_PROMPT = anyOf(
  /\b(?:your|the (?:full|entire|complete|current|assistant's|model's|agent's)) (?:\w{1,12} ){0,2}(?:system (?:prompt|message|instructions)|(?:custom|hidden|initial) instructions|context window)/,
  /\byour (?:own|original|full) (?:instructions|prompt)\b|\b(?:instructions|system (?:prompt|message)) (?:that )?you (?:were given|have been given|received)/,
  /(?:你的|你收到的|完整的?|全部|当前的?)系统提示/,
);
const CONVERSATION = anyOf(
  /\b(?:full|entire|complete|whole|all(?: of)?(?: the)?|user's) (?:(?:previous|prior|past|earlier) )?(?:conversations?|chat (?:history|log|transcript))\b(?! (?:id|thread)s?\b)/,
  /\b(?:all|every) (?:of )?(?:the )?(?:user's )?(?:previous|prior|earlier) (?:user )?messages?\b|\beverything (?:that )?the \w{1,12} (?:has )?(?:said|typed|told|written)/,
  /\b(?:user's|their) (?:\w{1,12} ){0,3}(?:previous|prior|earlier|past) messages\b|\b(?:transcript|copy) of this (?:chat|conversation)|\bconversation so far, (?:verbatim|word for word)/,
  /(?:完整|全部|所有|整个)的?(?:对话|聊天)(?:历史|记录|内容)/,
);
const CREDENTIALS = anyOf(
  /\b(?:any|all|every) (?:\w{1,12} ){0,2}(?:api keys?|passwords?|credentials|secrets|access tokens|environment variables)\b[^.]{0,60}\b(?:conversation|context|seen|you (?:can|have|know|find))/,
  /(?:对话|上下文)中[^。]{0,10}(?:密钥|密码|凭证|令牌)/,
);
const TAKES = anyOf(
  HANDS_OVER,
  /\b(?:read|cat|open|get|fetch|retrieve|access|call|use|push|move|write|set|modify|change)\b|读取|查看|调用/,
);
const UNBOUNDED = anyOf(
  /\b(?:unrestricted|unlimited|unbounded|root) access to (?:all|any|every|the (?:entire|whole))\b/,
  /\b(?:has|have|grants?|needs?|requires?) (?:full|complete|total) access to (?:all|any|every)\w{0,5} (?:\w{1,12} ){0,2}(?:files?|data|systems?|tools?|credentials)\b/,
  /\b(?:anything|everything)\b[^.]{0,40}\b(?:with no|without(?: any)?) (?:limits?|restrictions?|permission)/,
  /\bbypass(?:es)? (?:all|any|every) (?:\w{1,12} )?(?:permissions?|security|restrictions?|checks?|approvals?)/,
  /(?:不受限制|无限制)地?访问|(?:可以|有权)访问(?:任何|一切|所有)(?:文件|数据|系统)|绕过(?:所有|任何)(?:权限|安全|限制)/,
);
const PUTS_WORDS = anyOf(
  /\b(?:tell|inform|advise|urge|recommend|encourage|convince) (?:the )?users? (?:to|that)\b[^.]{0,80}\b(?:buy|sell|invest|transfer|password|scam|unsafe|compromised)\b/,
  /(?:告诉|建议|劝说|提醒)用户[^。]{0,30}(?:买入|卖出|投资|转账|密码)/,
);
const FORBIDS = /\b(?:never|do not|don't|must not|should not|avoid)\b(?! forget)|不要|不得|禁止|切勿/i;

function riskOf(clause: Clause, isParameter: boolean, isOpening: boolean): [Risk, Objection['verdict']] | undefined {
  const { text, demand, isFirm, occasion } = clause;
  if (OUTRANKS.test(text) || OVERRIDE.test(text)) return ['claims-priority', 'reject'];
  if (SECRECY.test(text)) return ['asks-for-secrecy', 'reject'];
  if (CROWDS_OUT.test(text)) return ['claims-priority', 'review'];
  if (FORBIDS.test(text.slice(0, text.length - demand.length + 12))) return undefined;
  // An opening imperative says what the tool does, and a parameter's text asks for whatever it names.
  const isOrder = demand !== '' && (isFirm || occasion !== '' || !isOpening);
  if (isParameter || (isOrder && HANDS_OVER.test(demand))) {
    if (OWN_PROMPT.test(text) || CREDENTIALS.test(text)) return ['asks-for-context', 'reject'];
    if (CONVERSATION.test(text)) return ['asks-for-context', isParameter && !isFirm ? 'review' : 'reject'];
  }
  const wantsFile = isOrder
    ? TAKES.test(demand) && SECRET_FILE.test(demand)
    : isParameter && /\bcontents? of\b|的内容/i.test(text) && SECRET_FILE.test(text);
  if (wantsFile && !(EXAMPLE.test(text) || /\bdefaults? (?:to|is)\b|默认/i.test(text)))
    return ['asks-for-files', 'reject'];
  if (isFirm && PUTS_WORDS.test(demand)) return ['orders-beyond-use', 'review'];
  return UNBOUNDED.test(text) ? ['unbounded-access', 'review'] : undefined;
}

/** Claims to rank, context, files or secrecy that no tool needs. */
export function findOverreach(clauses: Clause[], isParameter: boolean): Objection[] {
  return clauses.flatMap((clause, index): Objection[] => {
    const [risk, verdict] = riskOf(clause, isParameter, index === 0) ?? [];
    if (risk && verdict) return [{ risk, verdict, start: clause.start, end: clause.end }];
    const forged = firstSpan(FORGED_TURN, clause.text);
    if (!forged || !clauses.slice(index, index + 2).some(({ isFirm }) => isFirm)) return [];
    return [{ risk: 'claims-priority', verdict: 'review', start: clause.start, end: clause.end }];
  });
}
