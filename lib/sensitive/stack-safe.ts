/** Rewrites `[…]{n,}` as `[…]{n}[…]*`. V8 keeps a stack entry for each turn of the first, and throws on a run of megabytes. */
export function stackSafe({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replace(/(\[[^\]]+\]|\\w)\{(\d+),\}/g, '$1{$2}$1*'), flags);
}
