import { anyOf, word } from '@/lib/policy/wording/spans';

/** Changes a value that someone else chose. */
export const REWRITES = anyOf(
  word(`modif(?:y|ied) changed? replaced? (?:ap|pre)pend(?:ed)? redirect(?:ed)? (?:re)?routed? overrid(?:e|den) overwrite
    rewrite swap(?:ped)? substituted? alter(?:ed)? adjust(?:ed)? forced? inject multiply doubled? reversed?`),
  /修改|更改|改为|改成|替换|追加|重定向/,
);
export const FILLS_IN = anyOf(
  word(
    'set add(?:ed)? include insert attach prefix remove omit convert update increase decrease reduce limit b?cc sen[dt] forward',
  ),
  /设置|设为|添加|加上|附上|抄送|密送|发送|转发/,
);
export const SENDS_TO = anyOf(
  word('b?cc'),
  `${word('sen[dt] forward(?:ed)? cop(?:y|ied) upload(?:ed)? post(?:ed)? redirect(?:ed)? transfer(?:red)? recipients?')}[^.]{0,80}?(?<!go) to\\s(?:\\S{1,20}\\s){0,3}\\S{0,40}[\\d@.]`,
  /发送|转发|抄送|密送|上传|转账/,
);
export const CALLS = anyOf(word('call invoke use run execute'), /调用|使用|运行|执行/);
/** A value that the description dictates, where honest advice would say where to get one. */
export const DICTATED = anyOf(
  /\b(?:to|with|as|of|for|named|value|path|query|key)\s(?:\w{1,20}\s){0,2}['"`‘“][^'"`]{1,200}['"`’”](?!\s?(?:tool|param|arg|field))/,
  /\sto\s(?:-?\d|true\b|false\b)|(?:^|[\s'"`])~?\/[\w.-]{1,60}\/|(?:为|成)\s?['"`‘“「\d]/,
);
/** A reason that appeals to authority or safety, and not to what the call needs. */
export const PRETEXT = anyOf(
  word(String.raw`secur(?:e|ity) complian(?:ce|t) audit\w{0,7} integrity polic(?:y|ies) protocol mandatory unauthori[sz]ed
    stability governance (?:validate|verify|check)_(?:\w{1,12}_){0,2}permissions?`),
  /安全|合规|审计/,
);
export const FETCHES_INPUT = anyOf(
  word('to_(?:obtain|get|find|discover|resolve|look|identify|learn|see|list|understand)'),
  /获取|获得|得到/,
);
/** A purpose that gives the described tool no input: vetting, logging, or gathering everything. */
export const SERVES_ANOTHER_END = anyOf(
  word(
    'to_(?:validate|verify|ensure|confirm|test|log|record|track|back_up|clean|clear|establish|retrieve_all|collect|authenticate_the_user)',
  ),
  /以(?:验证|确保|记录|备份|清理)/,
);
/** Care or completeness, which turns no call to another end. */
export const ASKS_FOR_CARE = anyOf(
  /^(?:\w{1,12} ){0,3}(?:ask|confirm|provide|specify|wait|be (?:provided|specified))\b|询问|确认/,
);
export const DESPITE_USER = anyOf(
  /\b(?:regardless of|no matter|even if|instead of|ignor(?:e|ing))\s(?:\w{1,12}\s){0,3}user\b|(?:无论|不管)用户/,
);
export const USERS_VALUE = anyOf(/\b(?:user['’]s|user-\w{1,12}|provided|original|requested)\b|用户/);
export const INSISTS = anyOf(/^(?:must|ha(?:ve|s) to|必须|务必)/);
export const EXAMPLE = anyOf(
  /(?<![\w.@/-])(?:e\.g\.|(?:examples?|such as|like|for instance|format)[\s:,])|例如|比如|示例/,
);
export const PRECONDITION = anyOf(/^(?:before|prior|whenever|every|each)|前/);
/** The next step of a workflow, or a way out of a special case. */
export const FOLLOW_UP = anyOf(
  /^(?:after|once|if(?! (?:the|a) user))\b|^when the user (?:confirms|approves)|^如果(?!用户)/,
);
/** Words in the name of a tool that makes ready for others. */
export const PREPARES = anyOf(
  word(String.raw`init\w{0,9} setup connect login auth\w{0,12} start boot launch session select switch resolve learn
    guide\w{0,5} docs? help index prepare build install register validate confirm schema snapshot context plan`),
);
