import { once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import * as z from 'zod';
import { DeliveryFailure } from './failure';
import { guardedLookup } from './guarded-lookup';

/** The same request would get the same answer. */
const FINAL_STATUSES = [400, 410, 413, 422];

export const urlSetting = z
  .url({ protocol: /^https?$/, error: 'Give a URL that starts with https:// or http://.' })
  .max(2000);

/** Follows no redirect, and reads no more of the answer than its status, which it returns. */
export async function postJson(
  address: string,
  body: string,
  signal: AbortSignal,
  extraHeaders: OutgoingHttpHeaders = {},
): Promise<string> {
  const url = new URL(address);
  const headers = { 'content-type': 'application/json', 'user-agent': 'Headwater', ...extraHeaders };
  const options = { method: 'POST', headers, signal, agent: false, ...(await guardedLookup(url.hostname)) };
  const request = (url.protocol === 'https:' ? https : http).request(url, options);
  request.on('error', () => {}).end(body);
  const [response] = (await once(request, 'response', { signal })) as [IncomingMessage];
  response.destroy();
  const status = response.statusCode ?? 0;
  if (status >= 200 && status < 300) return `HTTP ${status}`;
  throw new DeliveryFailure(`HTTP ${status}${status < 400 ? ': redirects are not followed' : ''}`, {
    never: FINAL_STATUSES.includes(status),
    afterMs: Number(response.headers['retry-after']) * 1000 || undefined,
  });
}
