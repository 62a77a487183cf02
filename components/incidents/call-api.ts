import { withQuery } from '@/lib/views/paths';

export interface Call {
  method?: string;
  body?: object;
  query?: Record<string, string | null | undefined>;
}

/** The pages change incidents through the API that scripts use. Throws an error whose message is for the user. */
export async function callApi(project: string, path: string, { method, body, query }: Call): Promise<Response> {
  const url = withQuery(`/api/v1/incidents${path}`, { project, ...query });
  const response = await fetch(url, { method, body: JSON.stringify(body) }).catch(() => undefined);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => undefined);
  throw new Error(answer?.error?.replace(/^[\w.]+: /, '') ?? 'The server could not do that. Try again.');
}
