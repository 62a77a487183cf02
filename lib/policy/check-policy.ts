import type { Field } from '@/lib/lineage/types';
import type { ToolPolicy } from './tool-policy';
import { findAddresses } from './wording/targets';

/** A leaf of a call's arguments or of its result, as `readFields` gives them. */
type Leaf = Pick<Field, 'path' | 'text' | 'isKey'>;

export type Violation<F extends Leaf = Leaf> =
  | { kind: 'suspended' }
  | { kind: 'argument' | 'result-field'; field: F }
  | { kind: 'destination'; field: F; start: number; end: number; host: string };

/** An address in the text of a message is mentioned, not contacted. */
const PROSE_FIELD = /\/(?:body|content|text|message|subject|title|description|summary|notes?|comment)$/i;

/** A pointer allows its field and everything below it. */
function unlisted<F extends Leaf>(fields: F[], allowed: string[] | undefined): F[] {
  if (!allowed) return [];
  const patterns = allowed.map((pointer) => (pointer === '' ? [''] : pointer.replace(/^\/?/, '/').split('/')));
  return fields.filter(({ path, isKey }) => {
    const keys = path.split('/');
    const covers = (pattern: string[]): boolean =>
      pattern.length <= keys.length && pattern.every((key, at) => key === '*' || key === keys[at]);
    return !isKey && !patterns.some(covers);
  });
}

export function isWithin(host: string, domains: readonly string[]): boolean {
  return domains.some((domain) => `.${host}`.endsWith(`.${domain.toLowerCase().replace(/^\*?\./, '')}`));
}

function hostsIn({ path, text }: Leaf): { start: number; end: number; host: string }[] {
  // A whole URL is read as a client would read it, whatever tricks its spelling plays.
  if (/^[a-z]+:[/\\]{2}\S+$/i.test(text) && URL.canParse(text)) {
    return [{ start: 0, end: text.length, host: new URL(text).hostname.replace(/\.$/, '') }];
  }
  if (PROSE_FIELD.test(path)) return [];
  return findAddresses(text).flatMap(({ start, end, host, kind }) => {
    const written = kind === 'web' && /^(?:\w+:\/\/)?www\./i.test(text.slice(start, end)) ? `www.${host}` : host;
    return written ? [{ start, end, host: written }] : [];
  });
}

export function checkCall<F extends Leaf>(args: F[], policy: ToolPolicy): Violation<F>[] {
  const { suspended, argumentFields, destinations } = policy;
  const strays = destinations
    ? args.flatMap((field) =>
        hostsIn(field)
          .filter(({ host }) => !isWithin(host, destinations))
          .map((place) => ({ kind: 'destination' as const, field, ...place })),
      )
    : [];
  return [
    ...(suspended ? [{ kind: 'suspended' as const }] : []),
    ...unlisted(args, argumentFields).map((field) => ({ kind: 'argument' as const, field })),
    ...strays,
  ];
}

export function checkResult<F extends Leaf>(result: F[], policy: Pick<ToolPolicy, 'resultFields'>): Violation<F>[] {
  return unlisted(result, policy.resultFields).map((field) => ({ kind: 'result-field', field }));
}
