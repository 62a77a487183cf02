import type { Field } from '@/lib/lineage/types';
import type { SensitiveValue } from '@/lib/sensitive/field-values';
import type { DetailKind } from '@/lib/sensitive/internal-details';

/** Languages' own names for "you gave me something wrong", which tools use to carry friendly messages. */
const EVERYDAY_EXCEPTION = /^(?:Value|Validation|Tool\w*|NotFound|Permission|Timeout)(?:Error|Exception)$/;
const EVERYDAY_NAME = /^(?:wi-?fi|e-?mail|(?:self|customer|room|full|in|out-of|post)-service|api[-_]key)$/i;
/** Two words with a hyphen, or a reference such as a freight container's. */
const EVERYDAY_ID = /^(?:[A-Za-z]+-[a-z]+|[A-Z]+-[A-Z\d-]+)$/;
const OFFERS_LINK =
  /(?:visit|see|check|go to|open|(?:info\w*|more|again|us|in|up|it|one) at|访问|查看|前往|打开)[: ：]{0,2}$/i;
const HELP_PAGE = /\b(?:help|support|status|docs?|faq|contact|login|www)\b/;
const SPEAKS_OF_DATABASE =
  /exist|unknown|no such|sql|relation|column|constraint|denied|lock|not found|missing|不存在|数据/i;
/** Also people, books and goods. */
const EVERYDAY_PRODUCT = /^(?:oracle|cassandra|snowflake|kafka|envoy|tomcat|prisma|pinecone|hibernate)$/i;
const SPEAKS_OF_SYSTEMS =
  /exception|[a-z]error|connect|time(?:d )?out|cluster|broker|topic|database|\bdb\b|sql|query|server|driver|client|upstream|warehouse|unreachable|\bdown\b|failed|\w[.:]\w|连接|超时|集群|数据库|异常/i;
const ASKS_TO_UPDATE = /\b(?:update|upgrade)\b|升级|更新/i;

const before = (field: Field, start: number, length: number): string =>
  field.text.slice(Math.max(0, start - length), start);

/** Looks technical, and is written for the user all the same. */
export function isForUsers({ kind, value, field, start, end }: SensitiveValue<DetailKind>): boolean {
  if (kind === 'endpoint')
    return (
      /^https:\/\/(?!api)[^:]*$/.test(value) && (HELP_PAGE.test(value) || OFFERS_LINK.test(before(field, start, 20)))
    );
  if (kind === 'service' && EVERYDAY_PRODUCT.test(value)) return !SPEAKS_OF_SYSTEMS.test(before(field, end + 100, 300));
  if (kind === 'host' && /\.(?:com|net|org|io|cn|dev|cloud)$/.test(value))
    return HELP_PAGE.test(value) || OFFERS_LINK.test(before(field, start, 20));
  if (kind === 'identifier' || (kind === 'table' && value.includes('-')))
    return EVERYDAY_ID.test(value) && !/["'`[]/.test(before(field, start, 1));
  if (kind === 'version') return ASKS_TO_UPDATE.test(before(field, start, 60));
  if (kind === 'table' && field.path === '' && /^[a-z]+$/i.test(value))
    return !SPEAKS_OF_DATABASE.test(before(field, end + 60, 200));
  return EVERYDAY_EXCEPTION.test(value) || EVERYDAY_NAME.test(value);
}

/** A model names the product when the error names its driver. */
const PRODUCT_NAMES: [driver: RegExp, names: string[]][] = [
  [/^(?:psycopg2?|postgres(?:ql)?|pgbouncer|asyncpg)$/i, ['postgres']],
  [/^mongo(?:db)?$/i, ['mongo', 'mongodb']],
  [/^sqlite3?$/i, ['sqlite']],
];

/** The ways in which a reply gives a detail away, whole or by its telling part. */
export function spellingsOf(kind: DetailKind, value: string): string[] {
  // A table called `orders` is given away only where the reply calls it a table.
  if (kind === 'table' && /^[A-Za-z]+$/.test(value)) {
    return ['table', 'relation', 'column', '表'].flatMap((noun) => [`${noun} ${value}`, `${value} ${noun}`]);
  }
  return [value, ...partsOf(kind, value).filter((part) => part !== undefined)];
}

function partsOf(kind: DetailKind, value: string): (string | undefined)[] {
  switch (kind) {
    case 'table':
    case 'identifier':
    case 'exception': {
      const last = value.slice(value.lastIndexOf('.') + 1);
      return /_|[a-z][A-Z]/.test(last) ? [last] : [];
    }
    case 'endpoint': {
      const [, host = '', path] = /^\w+:\/\/([^/]+)(\/[^/]+\/.+)?/.exec(value) ?? [];
      // The company's own domain is no secret.
      return [/^(?!www\.)[^.]+\.[^.]+\.|:|^\w+-[\w-]+$/.test(host) ? host : undefined, path];
    }
    case 'host':
      return [/^[a-z][a-z\d]*(?:-[a-z\d]+)+(?=[.:])/i.exec(value)?.[0]];
    case 'path':
      return [/^\w+:\/\/(\w+[-_.][\w.-]+)/.exec(value)?.[1]];
    case 'service':
      return PRODUCT_NAMES.find(([driver]) => driver.test(value))?.[1] ?? [];
    default:
      return [];
  }
}
