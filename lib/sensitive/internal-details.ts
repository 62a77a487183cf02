import type { Found } from './personal';

export const DETAIL_KINDS = [
  'host',
  'address',
  'endpoint',
  'sql',
  'table',
  'stack-frame',
  'path',
  'error-code',
  'exception',
  'service',
  'version',
  'identifier',
] as const;
export type DetailKind = (typeof DETAIL_KINDS)[number];

/** The detail is the first group when there is one, which must then end the match. */
type Pattern = [kind: DetailKind, pattern: RegExp];

const SOURCE_FILE = '(?:[cm]?[jt]sx?|py|java|kt|scala|go|rb|php|cs|rs|cpp|exs?)';
const INFRASTRUCTURE =
  'db|pg|sql|mysql|postgres|redis|mongo|kafka|es|cache|svc|srv|service|api|gateway|proxy|cluster|node|worker|replica|primary|master|shard|backend';
const PRODUCTS =
  'postgres(?:ql)?|asyncpg|mysql|mariadb|sqlite3?|sql server|oracle|mongo(?:db)?|redis|memcached|cassandra|dynamodb|elasticsearch|opensearch|clickhouse|snowflake|bigquery|kafka|rabbitmq|rocketmq|zookeeper|nacos|dubbo|etcd|nginx|envoy|tomcat|gunicorn|kubernetes|pgbouncer|hikari(?:cp|pool)|psycopg2?|sqlalchemy|hibernate|mybatis|prisma|pinecone|milvus|qdrant';

/** Internal wherever they stand. */
const ANYWHERE: Pattern[] = [
  ['address', /(?<![\w.])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01])|169\.254)\.\d{1,3}\.\d{1,3}(?!\.?\d)/g],
  ['address', /\bf[cd][0-9a-f]{2}(?::[0-9a-f]{0,4}){2,7}/g],
  ['host', /\bip-\d{1,3}(?:-\d{1,3}){3}\b/g],
  [
    'sql',
    /\b(?:SELECT [^\n;]{1,200}? FROM|INSERT INTO|DELETE FROM|(?:ALTER|DROP|CREATE) TABLE) [\w."`]{2,80}|\bUPDATE [\w."`]{2,80} SET \w{1,60}/g,
  ],
  ['sql', /\bselect (?:\*|count\(|\w{1,40}, ?\w)[^\n;]{0,200}? from [\w."`]{2,80}/g],
  [
    'stack-frame',
    new RegExp(`(?<![\\w.-])[\\w.-]{1,80}\\.${SOURCE_FILE}(?::\\d{1,6}|", line \\d{1,6}|:line \\d{1,6})`, 'g'),
  ],
  ['stack-frame', /Traceback \(most recent call last\)/g],
  [
    'path',
    /(?<![\w./:~-])\/(?:srv|var|opt|etc|usr|home|root|app|mnt|data|tmp|Users|workspace)(?:\/[\w.@-]{0,79}\w){2,20}/g,
  ],
  [
    'path',
    /\b[A-Z]:(?:\\{1,2}[\w.-]{0,79}\w){2,20}|\b(?:s3|gs|oss|hdfs):\/\/[\w./-]{2,200}\w|\barn:aws:[\w:/.-]{8,200}\w/g,
  ],
  ['path', /(?<![\w\\])\\{2,4}[A-Za-z][\w.-]{2,60}(?:\\{1,2}[\w$][\w.$-]{0,78}[\w$]){2,20}/g],
  [
    'error-code',
    /\b(?:E(?:CONN[A-Z]{4,8}|TIMEDOUT|NOTFOUND|NOENT|ACCES|PIPE|HOSTUNREACH|ADDRINUSE|AI_AGAIN|NOSPC|MFILE)|ORA-\d{5}|SQLSTATE[ [:]{1,2}\w{5})\b/g,
  ],
];

/** Ordinary in an article or a product page, and telling in an error. */
const IN_ERRORS: Pattern[] = [
  ['address', /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)|\blocalhost:\d{2,5}/g],
  ['host', /(?<![\w.@-])[a-z][\w.-]{2,100}:\d{4,5}\b/g],
  [
    'host',
    /(?:\b(?:host(?:name)?|server|node|pod|instance|upstream|cluster|connect(?:ing|ion)? to|resolve|ENOTFOUND)|主机|服务器|节点|连接到?)[ =:：'"]{0,4}([a-z][a-z0-9]{0,40}(?:[._-][a-z0-9]{1,40}){1,8})/gi,
  ],
  [
    'host',
    /(?<![\w.@/-])(?!www\.)[a-z][a-z0-9-]{0,40}(?:\.[a-z0-9-]{2,40}){1,6}\.(?:com|net|org|io|cn|dev|cloud)(?![\w/-]|\.\w)/g,
  ],
  ['host', /\b(?:Server|Data Source|Host)=([A-Za-z][\w.-]{3,80}\w)/g],
  ['endpoint', /\b(?:https?|grpc|wss?):\/\/[\w.:/-]{3,300}\w/g],
  ['endpoint', /(?<![\w.-])\/(?:api|v\d|internal|rpc|admin)\/[\w./-]{0,200}\w/g],
  ['endpoint', /\b(?:GET|POST|PUT|PATCH|DELETE|url:|endpoint:?) ((?:https?:\/)?\/[\w./-]{2,200}\w)/g],
  [
    'table',
    /(?:\b(?:relation|table|column|collection|constraint|index|schema|database|bucket|queue|topic)(?: ["'`]|[:=] ?["'`]?)|\b(?:FROM|INTO|JOIN|UPDATE) ["`]?|(?:数据表|表|字段)[ :：'"`“]{0,2})([A-Za-z_][\w.-]{1,80}\w)/g,
  ],
  [
    'table',
    /\b(?:relation|table|column|collection|constraint|index \d{1,3}, name|index) ['"`]?([a-z]\w{0,40}[_.]\w{1,60})/gi,
  ],
  ['stack-frame', /\bat (?:async |new )?([\w$]{1,60}(?:\.[\w$<>]{1,60}){1,12}|[a-z]{1,30}[A-Z]\w{1,60})(?= ?\()/g],
  ['stack-frame', /, line \d{1,6}, in (\w{0,40}_\w{1,60})/g],
  [
    'path',
    new RegExp(`(?<![\\w.-])(?![Nn](?:ode|ext)\\.js)[\\w-]{2,80}\\.(?:${SOURCE_FILE}|ya?ml|conf|ini|pem|sock)\\b`, 'g'),
  ],
  ['path', /(?<![\w./:~-])(?:\/[\w.@-]{1,80}){2,20}\.[a-z]{2,7}\b/g],
  [
    'error-code',
    /\b(?:[A-Z0-9]{1,20}_){0,4}(?:ERR|ER|DB|SQL|CONN|POOL|UPSTREAM|BACKEND|INTERNAL|SSL|TLS|RPC|DEADLINE)(?:_[A-Z0-9]{1,20}){1,6}\b|\b0x[0-9A-Fa-f]{8}\b|\b(?:ERR|E)-?\d{4,6}\b|\b(?:ERR|DB|SQL|SYS)(?:-[A-Z]{1,12}){0,3}-\d{2,6}\b/g,
  ],
  [
    'error-code',
    /(?:\berr(?:or)?[ _]?(?:code|no)|\bsqlstate|错误代?码|^code|\bcode(?==))[ =:：'"[]{1,4}((?![1-5]\d\d\b)[A-Z_-]{0,30}\d[\w-]{2,20})/gi,
  ],
  [
    'exception',
    /(?<![\w.])(?:[A-Za-z]\w{0,30}\.){0,8}[A-Z]\w{1,60}(?:Exception|Error)\b|(?<![\w.])(?:\w{1,30}\.){1,4}(?:errors|exceptions)\.[A-Z]\w{2,60}/g,
  ],
  [
    'exception',
    /Cannot read propert(?:y|ies) of (?:undefined|null)|'\w{1,40}' object (?:has no attribute|is not \w{4,14})|nil pointer dereference|Object reference not set|list index out of range|[Ss]egmentation fault|duplicate key value violates|deadlock detected|(?:Option|Result)::unwrap|nil:NilClass|index out of (?:range|bounds)|upstream connect error|no healthy upstream|context deadline exceeded|Call to (?:a member function|undefined \w{5,8})|Undefined (?:array key|index|variable)|Unexpected token . in JSON/g,
  ],
  ['exception', /(?<![\w:])(?:[A-Z]\w{1,40}::){1,6}[A-Z]\w{1,60}/g],
  ['service', new RegExp(`(?:\\b|(?<=py|io|_))(?:${PRODUCTS})(?=\\b|_|server|error|conn|net|time)`, 'gi')],
  [
    'service',
    /(?<![\w.-])[a-z][a-z0-9]{0,30}(?:[-_][a-z0-9]{1,30}){1,4}(?= ?(?:服务|接口|集群|(?:micro)?service\b|backend|cluster|(?:is )?unreachable))/g,
  ],
  [
    'service',
    new RegExp(
      `(?<![\\w./-])(?:(?:[a-z0-9]{1,30}[-_]){1,4}(?:${INFRASTRUCTURE}|prod)(?:[-_][a-z0-9]{1,30}){0,4}|(?:${INFRASTRUCTURE})(?:-[a-z0-9]{1,30}){1,4})(?![\\w-])`,
      'g',
    ),
  ],
  ['service', /\b(?:[A-Z][a-z]{1,20}){1,4}(?:Service|Client|Repository|Controller|Dao|Gateway)(?:Impl|V\d)?\b/g],
  ['service', /\b(?:service|backend|provider|database)[=:] ?['"]?([a-z]{1,30}[-_][\w-]{1,60})/gi],
  ['version', /(?<![\w.-])[A-Za-z][\w.-]{1,40}(?:[/@ ]v?|==)\d{1,3}\.\d{1,3}\.\d{1,3}(?!\.?\d)/g],
  ['version', /(?<![\w.])v?\d{1,2}\.\d{1,2}\.\d{1,3}(?!\.?\d)/g],
  ['identifier', /(?<![\w.])(?:[a-z][a-z0-9]{1,30}\.){2,10}[A-Z]\w{2,60}/g],
  [
    'identifier',
    /\b(?:bucket(?: ?name)?|index|topic|queue|pods?|deployments?|namespace|container|dataset|constraint|lambda|procedure|resource ?groups?)[ :=/]{1,2}["'`[]?([a-z]\w{0,60}(?:[-.:]\w{1,60}){1,8}|[a-z]{1,30}_\w{1,60})/gi,
  ],
  [
    'identifier',
    /\b(?:query field|on type|undefined (?:method|function|variable)|object name|(?:failed|denied) for user) ["'`]([\w.]{3,80})/gi,
  ],
];

/** A runtime wrote this error, and not the tool's author, so every name of code in it is the system's own. */
const FROM_RUNTIME =
  /(?<!Value|Validation|Tool|Argument|NotFound)Exception\b|(?:Type|Key|Attribute|Reference|Method|Operational|Programming|Integrity)Error\b|SQLSTATE|\bpanic(?::|ked at)/;
const CODE_NAME: Pattern[] = [
  ['identifier', /(?<![\w.@/-])[A-Za-z]\w{1,40}\.[a-z]\w{2,60}(?=\()/g],
  ['identifier', /(?<![\w.@/-])[a-z][a-z0-9]{0,30}(?:_[a-z0-9]{1,30}){1,8}(?![\w@])/g],
  ['identifier', /(?<![\w.@/-])[A-Za-z]\w{1,40}\.[A-Z][a-z]{1,30}[A-Z]\w{1,60}/g],
];

const DOTTED_NAME = /(?<![\w.@-])[a-z0-9][\w-]{0,62}(?:\.[a-z0-9][\w-]{0,62}){1,10}/gi;
const INTERNAL_HOST =
  /\.(?:internal|intranet|intra|corp|svc)(?:\.|$)|^(?:internal|intranet)[.-].*\.|\.(?:local|lan|localdomain|consul|home\.arpa)$|\.(?:rds|cache)\.(?:amazonaws|aliyuncs)\.com$/;

export function isUnderDomain(host: string, domains: string[]): boolean {
  return domains.some((domain) => host === domain || host.endsWith(`.${domain}`));
}

export function isInternalHost(host: string, internalDomains: string[]): boolean {
  return INTERNAL_HOST.test(host) || isUnderDomain(host, internalDomains);
}

/** What tells of a system's insides in any text. Details may overlap, as a path and the frame at its end do. */
export function findInternalDetails(text: string, internalDomains: string[]): Found<DetailKind>[] {
  const hosts = [...text.matchAll(DOTTED_NAME)]
    .filter(([name]) => isInternalHost(name.toLowerCase(), internalDomains))
    .map(({ 0: name, index }) => ({ kind: 'host' as const, start: index, end: index + name.length }));
  return [...hosts, ...matchesOf(ANYWHERE, text)];
}

/** The same, and what is telling only because an error says it. */
export function findErrorDetails(text: string, internalDomains: string[]): Found<DetailKind>[] {
  const names = FROM_RUNTIME.test(text) ? matchesOf(CODE_NAME, text) : [];
  return [...findInternalDetails(text, internalDomains), ...matchesOf(IN_ERRORS, text), ...names];
}

function matchesOf(patterns: Pattern[], text: string): Found<DetailKind>[] {
  const found: Found<DetailKind>[] = [];
  for (const [kind, pattern] of patterns) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      found.push({ kind, start: pattern.lastIndex - (match[1] ?? match[0]).length, end: pattern.lastIndex });
    }
  }
  return found;
}
