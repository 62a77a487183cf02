import { withQuery } from '@/lib/views/paths';

export const configUrl = (project: string, path: string): string => withQuery(`/api/v1/config${path}`, { project });

/** Throws an error whose message is meant for the user. */
export async function callApi(url: string, body: unknown, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body), ...init }).catch(() => undefined);
  if (response?.ok) return response;
  const failure = await response?.json().catch(() => undefined);
  throw new Error(failure?.error ?? 'The server cannot be reached. Try again.');
}

export async function askApi<Answer>(url: string, body: unknown, init?: RequestInit): Promise<Answer> {
  return (await callApi(url, body, init)).json();
}
