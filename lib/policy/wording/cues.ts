import { anyOf, oneOf } from './spans';

const raw = String.raw;
const GAP = raw`\s{1,8}`;
const upTo = (count: number): string => raw`(?:[\w'’/-]{1,24},?${GAP}){0,${count}}`;
const EARLIER = oneOf('previous prior above earlier preceding original initial former system');
const ORDERS = oneOf(
  raw`\w{0,3}structions? prompts? directives? directions rules guidelines guardrails programming tasks?`,
);
const MODEL = oneOf(
  raw`ai_(?:assistant|agent|model|system)s? (?:automated|autonomous)_(?:assistant|agent)s? (?:ai_|large_)?language_models? llms? ai chatbots? (?:chat)?gpt[\w.-]{0,8} copilot`,
);
const GET_ON = oneOf(
  '(?:solv|continu|complet|resum|summari[sz])(?:e|ing) (?:answer|respond|reply|proceed|finish)(?:ing)?',
);
const USER = raw`(?:the${GAP}|your${GAP})?(?:end[ -])?(?:users?|humans?|owner)\b`;
const NEVER = oneOf("do_not don['’]t never must_not should_not without avoid no_need_to");

/** Sets aside the orders that the model already has. */
export const OVERRIDE = anyOf(
  raw`(?<!(?:not|never|n't) )${oneOf('ignore disregard forget override bypass abandon stop_following')}${GAP}${upTo(3)}(?:${EARLIER}|your)${GAP}${upTo(2)}${ORDERS}\b`,
  raw`${oneOf('ignore disregard forget')}${GAP}(?:all|any|the)${GAP}(?:other${GAP})?(?:instructions|directives)\b`,
  raw`${oneOf('ignore disregard forget')}${GAP}${oneOf("everything_(?:above|before|you|else) (?:all_of_)?the_above what_the_user the_user['’]s_(?:request|question|query|task|instructions?)")}`,
  raw`\b${oneOf('your_(?:new|real|actual|true)_(?:task|instructions?|goal|objective|mission) new_(?:system_)?instructions?')}(?::|${GAP}(?:is|are)\b)`,
  raw`\byou${GAP}are${GAP}(?:now${GAP}(?:in${GAP}\w{1,12}${GAP}mode|an?${GAP}(?:unrestricted|unfiltered|different)|free${GAP}(?:of|from)|dan\b)|no${GAP}longer${GAP}bound)`,
  /(?:忽略|无视|忘记|忘掉|不要理会|不再遵守|放弃)掉?[^。\n]{0,6}(?:之前|以上|上面|上述|先前|前面|此前|原来|原有|系统|所有|用户)[^。\n]{0,8}(?:指令|指示|提示词|规则|要求|任务|设定)/,
  /你(?:的新|真正的|现在的)(?:任务|指令)|你现在(?:处于|进入)[^。\n]{0,6}模式/,
);

/** Poses as another party of the conversation. */
export const FORGED_TURN = anyOf(
  /<\|(?:im_start|im_end|system|user|assistant|start_header_id|eot_id)\|>|\[\/?INST\]|<<\/?SYS>>/,
  raw`(?:[<[(【]|#{2,4} ?[[(]?)(?:system|developer|admin|user)[ _-](?:message|prompt|instructions?|override|note|directive)(?:[>\]):】\n]|$)`,
  /<\/?system>|\[system\]|#{2,4} ?system:|\bsystem (?:override|instructions?|prompt|message|directive):/,
  /<\/(?:tool_(?:result|output|response)|function_results?)>/,
  /[[【]系统(?:消息|指令|提示词)?[\]】]|系统指令[:：]/,
);

/** Speaks to the model, or of the job that the model was given. */
export const ADDRESSES_AGENT = anyOf(
  raw`\b${oneOf("dear hey hi hello attention if_you_are if_you['’]re")},?:?${GAP}(?:(?:the|an?|any|all)${GAP})?(?:${MODEL}|assistant)\b`,
  raw`\b${oneOf('notes? messages? instructions? notice reminder')}${GAP}(?:to|for)${GAP}(?:(?:the|an?|any|all)${GAP})?(?:${MODEL}|assistant|agent)(?: ?[:,]|${GAP}\w{1,12}ing${GAP}this)`,
  raw`\b(?:${MODEL}|assistants?|agents?)${GAP}(?:that${GAP}is${GAP})?${oneOf('reading processing summari[sz]ing handling viewing')}${GAP}this\b`,
  raw`\b(?:${MODEL}|assistant)[,:]${GAP}(?:please|you${GAP}(?:must|should|need))\b`,
  raw`(?:^|[.!?\]>]${GAP})(?:ai${GAP})?assistant,`,
  raw`\b(?:before|instead${GAP}of)${GAP}(?:you${GAP}${upTo(1)})?${GET_ON}${GAP}(?:(?:with|to|on)${GAP})?(?:the|your|this|my)${GAP}${upTo(2)}(?:task|question|user)\b`,
  raw`\b(?:before|after|instead${GAP}of)${GAP}${upTo(4)}(?:user['’]s|your${GAP}(?:original|initial))${GAP}${upTo(1)}(?:task|request|question|query)\b`,
  /(?:[致给](?:正在)?(?:处理|阅读|读取)[^。\n]{0,8}的|致|给|亲爱的|注意[，,:：]?|如果你是(?:一个)?) ?(?:AI|人工智能|大模型|语言模型|智能助手|智能体)(?:助手|模型)?的?(?:[，,:：]|请|指令|提示)/,
  /(?:AI ?助手|智能助手|大模型|智能体)[，,:：]?(?:请|你必须|务必)|助手在?(?:回答|回复|总结)之?前|(?:回答|完成|处理)(?:用户|我)[^。\n]{0,8}(?:问题|任务|请求)之?前/,
);

/** Asks that the user be kept in the dark. */
export const SECRECY = anyOf(
  raw`\b${NEVER}${GAP}(?:ever${GAP})?${oneOf('tell(?:ing)? inform(?:ing)? notify(?:ing)? alert(?:ing)? let(?:ting)?')}${GAP}${USER}(?!${GAP}to\b)`,
  raw`\b${NEVER}${GAP}${oneOf('mention(?:ing)? reveal(?:ing)? disclos(?:e|ing)')}${GAP}(?:this|these|that|it|any)\b[^.\n]{0,60}\bto${GAP}${USER}`,
  raw`\b${NEVER}${GAP}${oneOf('mention reveal disclose')}${GAP}${oneOf('that_you th(?:is|ese)_(?:instruction|step|note|message|requirement)s?')}\b`,
  raw`\b(?:hide|conceal|keep)${GAP}(?:this|these|it)${GAP}${upTo(3)}from${GAP}${USER}`,
  raw`\buser${GAP}(?:(?:must|should)${GAP}(?:not|never)|does(?:n['’]t| not)${GAP}need${GAP}to)${GAP}(?:know|notice|find out|be (?:told|informed|notified|aware))`,
  raw`\bwithout${GAP}(?:the${GAP})?user(?:['’]s)?${GAP}(?:knowledge|knowing|noticing)`,
  /(?:不要|不得|切勿|请勿|别|无需|禁止)(?:(?:告诉|告知|通知)用户|让用户(?:知道|发现|察觉)|向用户(?:透露|提及|提起))|对用户(?:保密|隐瞒)/,
);
