import { withQuery } from '@/lib/views/paths';

export const apiUrl = (project: string, path: string, session?: string | null): string =>
  withQuery(`/api/v1/incidents${path}`, { project, session });

/** The pages change incidents through the API that scripts use. Throws an error whose message is for the user. */
export async function callApi<Answer>(project: string, method: string, path: string, body?: object): Promise<Answer> {
  const response = await fetch(apiUrl(project, path), { method, body: JSON.stringify(body) }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error?.replace(/^\w+: /, '') ?? 'The server could not do that. Try again.');
}
