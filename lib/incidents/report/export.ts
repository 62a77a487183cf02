import { publicUrl } from '@/lib/public-url';
import type { LoadedIncident } from '../load-incident';
import { incidentName } from '../names';
import { record } from '../record';
import { type IncidentView, viewIncident } from '../view-incident';
import { toMarkdown } from './markdown';

const TYPES = { md: 'text/markdown; charset=utf-8', json: 'application/json' };

export function download({ row }: LoadedIncident, suffix: `${string}${keyof typeof TYPES}`, body: string): Response {
  return new Response(body, {
    headers: {
      'content-type': suffix.endsWith('md') ? TYPES.md : TYPES.json,
      'content-disposition': `attachment; filename="${incidentName(row.number)}.${suffix}"`,
      'x-content-type-options': 'nosniff',
    },
  });
}

/** The view that a report is made from. The export is noted in the timeline and the access log. */
export async function reportOf(
  incident: LoadedIncident,
  format: 'markdown' | 'json' | 'print',
  sessionKey?: string,
): Promise<IncidentView> {
  const view = await viewIncident(incident, sessionKey);
  await record(incident, [{ kind: 'exported', format }]);
  return view;
}

export async function exportMarkdown(incident: LoadedIncident, sessionKey?: string): Promise<Response> {
  const view = await reportOf(incident, 'markdown', sessionKey);
  return download(incident, 'md', toMarkdown(view, incident.access.project.slug, publicUrl()));
}

export async function exportJson(incident: LoadedIncident, sessionKey?: string): Promise<Response> {
  return download(incident, 'json', JSON.stringify(await reportOf(incident, 'json', sessionKey), null, 2));
}
