const MAX_LENGTH = 200;
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}]/gu;
/** Identifiers in any script. An address, a sentence or an id is a value that happens to be a key. */
const NAME = /^[\p{L}_$@*][\p{L}\p{N}_$*.:-]{0,63}$|^\p{L}[\p{Ll}\p{N}]{0,20}(?: [\p{Ll}\p{N}]{1,20}){1,2}$/u;
const ID_LIKE = /\d{4}|[A-Z_-]\d{3}|\d\D+\d+\D+\d/;

/** Text that is a name by nature, such as a tool's or a domain, made safe for a text column. */
export function plainLabel(label: string): string {
  return label.slice(0, MAX_LENGTH).replace(UNPRINTABLE, '');
}

/** A field's path or name without the values that it may hold: array indexes and value-like keys become `*`. */
export function plainName(pathOrName: string): string {
  const keys = pathOrName.replace(UNPRINTABLE, '').split('/');
  return plainLabel(keys.map((key) => (key === '' || (NAME.test(key) && !ID_LIKE.test(key)) ? key : '*')).join('/'));
}
