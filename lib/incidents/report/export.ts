import { publicUrl } from '@/lib/public-url';
import { download } from '@/lib/views/download';
import { type LoadedIncident, replayOf } from '../load-incident';
import { incidentName } from '../names';
import { record } from '../record';
import { type IncidentView, viewIncident } from '../view-incident';
import { toMarkdown } from './markdown';

/** The view that a report is made from. The export is noted in the timeline and the access log. */
export async function reportOf(
  incident: LoadedIncident,
  format: 'markdown' | 'json' | 'print',
  sessionKey?: string,
): Promise<IncidentView> {
  const view = await viewIncident(incident, replayOf(incident, sessionKey));
  await record(incident, [{ kind: 'exported', format }]);
  return view;
}

export async function exportMarkdown(incident: LoadedIncident, sessionKey?: string): Promise<Response> {
  const view = await reportOf(incident, 'markdown', sessionKey);
  return download(`${incidentName(view.number)}.md`, toMarkdown(view, incident.access.project.slug, publicUrl()));
}

export async function exportJson(incident: LoadedIncident, sessionKey?: string): Promise<Response> {
  const view = await reportOf(incident, 'json', sessionKey);
  return download(`${incidentName(view.number)}.json`, JSON.stringify(view, null, 2));
}
