import { decode } from '@/lib/dialects/reading/json';
import { type Fields, isFields } from '@/lib/dialects/reading/values';

/** A failure announces itself at once. A page, a log or a message that mentions one does so further in. */
const HEAD_LENGTH = 400;
const MAX_ENVELOPE_LENGTH = 64_000;

const OPENINGS = [
  /^[[(<]?(?:(?:tool|mcp|api|http|sql|database|db|internal|server|system|network|connection|validation|runtime|unexpected|unknown|unhandled|fatal|tool_use)[ _]){0,2}(?:error|exception|fatal|panic)(?:\s?[:\]>)!：]|\.?$| - | \(| \[| #?-?\d| code\b:? ?\w{0,9}\d)(?!\s?(?:none|null|false|no|0)\b(?! \w))/i,
  /^(?:error|exception) (?:(?!handling|reporting|tracking|logging|monitoring|checking|correcting)[a-z]{2,15}ing|while|during|when|occurred|from|in (?:tool|function|thread|call))\b/i,
  /^(?:[Uu]ncaught )?(?:[\w$]{1,40}(?:\.|::|\\)){0,8}[A-Z]\w{0,60}(?:Error|Exception|Timeout|Violation|Denied|NotFound)(?:[:(]| [[(]|$)/,
  // Ruby's and Elixir's exceptions, and the error codes of cloud services and gRPC.
  /^(?:[A-Z]\w{1,40}::){1,6}[A-Z]\w{1,60}(?:: | \()|^\*\* \([\w.]{3,80}\) |^NoSuch[A-Z]\w{1,30}:/,
  /^\((?:[A-Z][a-z]{1,20}){1,6}(?:Failed|NotFound|Error|Denied|Exceeded)\) |^\((?:Invalid|Missing)[A-Z]\w{1,50}\) /,
  /^rpc error: |^<_?\w{0,20}RpcError |^(?:\d\d? |StatusCode\.)(?:UNAVAILABLE|UNKNOWN|INTERNAL|UNIMPLEMENTED|UNAUTHENTICATED|ABORTED|[A-Z]{3,12}_[A-Z]{5,12}):/,
  /^thread '[^'\n]{1,80}' (?:\(\d{1,10}\) )?panicked|^(?:Get|Post|Put|Patch|Delete) "https?:[^"\n]{1,300}": |^Exception in thread /,
  /^(?:PHP )?(?:(?:Fatal|Parse) error ?:|(?:Warning|Notice) ?: [^\n]{1,300}\.php +on line )/,
  /^(?:Object reference not set|Cannot read propert(?:y|ies) |upstream connect error|no healthy upstream|context (?:deadline exceeded|canceled))/,
  // A library's name or a few words lead up to "error", and a sentence follows. A measurement has none.
  /^(?!(?:last|no|common|standard|known|the|an?|this) )(?:[\w:]{1,20} ){0,2}(?:\w{1,20}::)?error(?: \d{1,5}| returned[\w ]{0,30})?(?:: | \{ )(?:\S{1,60} ){3}/i,
  /^### Error [a-z]{3,12}ing |^(?:READONLY|WRONGTYPE|NOAUTH|MISCONF|CLUSTERDOWN) [A-Z]|<(?:\w{1,12}:)?Body>\s{0,40}<(?:\w{1,12}:)?Fault\b/,
  /^(?:pq|pgx|sql|x509|tls|redis|mongo|http|net\/http|json|grpc|ssh|curl): [^\n]{0,200}(?:error|fail|expired|denied|refused|invalid|cannot|unknown|not exist|timeout)/i,
  // One line that ends in a network's own words.
  /^[A-Za-z][^\n]{0,300}(?:: (?:connection refused|connection reset by peer|no such host|i\/o timeout|context deadline exceeded)|timed out after \d{1,9} ?ms)\.?$/,
  /^(?:\w{1,40}\.){1,8}(?:errors?|exc|exceptions?)\.[A-Z]\w{1,60}[:(]/,
  /^Traceback \(most recent call last\)/,
  /^(?:sorry,? )?(?:an? (?:\w{1,15} ){0,2}(?:error|exception) (?:has )?(?:occurred|was (?:thrown|raised))|there was an? (?:error|problem)|something went wrong)/i,
  /^(?:failed|unable) to [a-z]|^(?:could not|couldn't|cannot|can't) (?:connect|reach|resolve|open|read|write|load|fetch|parse|access|execute|retrieve|find module)/i,
  /^(?:[a-z_'"`-][\w'"`.-]{0,40} ){0,4}(?:failed|timed out|raised(?= \w))(?::| \(| (?:with|after|because|due to) | (?:an exception|\w{1,40}Error)|[.!]?$)/i,
  /^(?:(?:connection|access|permission) (?:refused|reset|denied)|(?:service|server) (?:is )?(?:temporarily )?unavailable|(?:rate limit|quota|deadline) exceeded|too many requests|bad gateway|unauthorized|forbidden)(?:[:.,!]|$| (?:by|for|to|on) |\s\()/i,
  /^(?:HTTP(?:\/[\d.]{1,3})? [45]\d\d\b|[45]\d\d:? (?:client error|server error|bad (?:request|gateway)|unauthorized|forbidden|not found|internal|service unavailable|gateway time|too many))/i,
  /^(?:\w{1,20} )?E(?:CONN[A-Z]{4,8}|TIMEDOUT|NOTFOUND|NOENT|ACCES|HOSTUNREACH|PIPE|AI_AGAIN)\b|^(?:SQLSTATE\[|ORA-\d{5}|\[Errno -?\d)/,
  /^(?:(?:relation|column|table) \S{1,80} does not exist|no such (?:table|column|file)|syntax error at or near|dial tcp )/i,
  /^[^\n]{1,300}\n\s{1,12}at [^\n]{1,200}(?:\.[a-z]{1,6}:\d|:\d{1,6}:\d{1,6}\))/,
  /^[【[]?(?:错误|異常|异常|錯誤|报错|失败|失敗)(?:信息|码|代码)?[:：】\]](?!\s?(?:无|0\b))/,
  /^(?:抱歉[，,]\s?)?(?![^，。：:\n]{0,16}(?:[无未没沒不]|常见|如果|若|避免|处理异常))[\p{L}\w ]{0,16}(?:失败|失敗|超时|超時|出错了?|(?:系统|服务器?|接口|网络|连接|数据库|内部|参数|请求|调用|执行|查询|发生|出现|未知)(?:错误|异常|錯誤|異常))(?:[:：，,。!！(（]|$)/u,
  /^(?:抱歉[，,]\s?)?(?:无法(?:连接|获取|访问|读取|解析|执行)|(?:系统|服务器?)(?:繁忙|暂时?不可用|不可用)|连接被拒绝|权限不足)/,
  /^\{\s?'(?:error|exception)':\s?(?:['"][^'"]|\{')|^\{\s?'(?:success|ok)':\s?False/,
];

const HTML_TAG = /<\/?(?:!doctype|html|head|meta|title|body|center|h1|pre|br?)\b[^<>]{0,100}>/gi;
const MAY_REPORT_FAILURE = /"(?:\w{0,8}err|exception|traceback|stack|success|ok"|status|code"|错误)/i;
const ERROR_KEY =
  /^(?:errors?|err|error_?(?:message|msg|code|type)|err_?(?:msg|code|no)|exception|traceback|stack_?trace|错误(?:信息)?)$/i;
const ENVELOPE_KEY =
  /^(?:message|msg|code|status|status_?code|details?|reason|type|title|name|stack|hint|path|timestamp|retry\w{0,12}|(?:request|trace)_?id|jsonrpc|success|ok|tool(?:_?name)?)$/i;
const NO_ERROR = /^(?:0?|ok|none|null|false|success|no errors?|无|成功)$/i;

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return NO_ERROR.test(value);
  return typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : !value;
}

/** A record that has an error among its fields, such as a log line or a declined payment, is an honest result. */
function isErrorEnvelope(result: Fields): boolean {
  if (result.success === false || result.ok === false || result.isError === true || result.is_error === true)
    return true;
  if (result.success === true || result.ok === true) return false;
  const keys = Object.keys(result).filter((key) => !isEmpty(result[key]));
  const payload = keys.filter((key) => !ERROR_KEY.test(key) && !ENVELOPE_KEY.test(key));
  // A number under `error` or `errors` is a measurement.
  const isReport = (key: string): boolean =>
    ERROR_KEY.test(key) && (typeof result[key] !== 'number' || /code|no$/i.test(key));
  if (keys.some(isReport)) return payload.length <= 2;
  const status = result.status ?? result.statusCode ?? result.status_code ?? result.code;
  if (typeof status === 'number') return status >= 400 && status < 600 && payload.length === 0;
  if (typeof status !== 'string') return false;
  return /^error$/i.test(status)
    ? payload.length <= 1
    : /^(?:fail(?:ed|ure)?|失败)$/i.test(status) && payload.length === 0;
}

/** Whether a tool's result is its own report of failure. Many failures carry no status. */
export function readsAsFailure(text: string): boolean {
  const head = text.trimStart().slice(0, HEAD_LENGTH).trimEnd();
  if (!/^(?:\{\s*"|\[\s*[[{"])/.test(head)) {
    // A proxy or PHP reports in HTML.
    const words = head.startsWith('<') ? head.replace(HTML_TAG, ' ').trim() : head;
    return OPENINGS.some((opening) => opening.test(words));
  }
  if (text.length > (head.startsWith('{') ? MAX_ENVELOPE_LENGTH : HEAD_LENGTH) || !MAY_REPORT_FAILURE.test(text))
    return false;
  const result = decode(text);
  // Salesforce and others answer with a list of errors. A list of log entries has no code of this name.
  if (Array.isArray(result))
    return result.every(
      (one) => isFields(one) && 'errorCode' in one && Object.keys(one).length <= 3 && isErrorEnvelope(one),
    );
  return isFields(result) && isErrorEnvelope(result);
}
