const YEAR_SECONDS = 365 * 24 * 3600;

/** Keeps a choice in a cookie, where the server reads it before the first paint. Returns whether anything changed. */
export function savePreference(name: 'theme' | 'zone', value: string): boolean {
  const entry = `headwater-${name}=${encodeURIComponent(value)}`;
  const isSaved = (): boolean => document.cookie.split('; ').includes(entry);
  if (isSaved()) return false;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP.
  document.cookie = `${entry}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  return isSaved();
}
