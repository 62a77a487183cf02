import { publicUrl } from '@/lib/public-url';

/** The configured origin, and that of any other name by which the server was reached. */
export function ownOrigins(host?: string | null): string[] {
  const configured = new URL(publicUrl());
  return [configured.origin, ...(host && host !== configured.host ? [`http://${host}`, `https://${host}`] : [])];
}

/** Set by the server on each request for a page, since a layout cannot read its URL. */
export const PATH_HEADER = 'x-headwater-path';
