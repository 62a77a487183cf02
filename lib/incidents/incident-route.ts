import type { Permission } from '@/lib/access/access';
import { type ApiCall, apiRoute } from '@/lib/access/api-route';
import { type LoadedIncident, loadIncident } from './load-incident';
import { viewIncident } from './view-incident';

type Params = { id: string; item?: string };
type Handler = (incident: LoadedIncident, call: ApiCall<Params>) => Promise<unknown>;
type Route = ReturnType<typeof apiRoute<Params>>;

/** A route below /incidents/{id}. An unknown incident is a 404. */
export function incidentRoute(permission: Permission, handle: Handler): Route {
  return apiRoute<Params>(permission, async (call) => {
    const incident = await loadIncident(call.access, call.params.id);
    return incident && handle(incident, call);
  });
}

/** Makes a change, and answers with the incident as it then is. */
export function changeRoute(change: Handler): Route {
  return incidentRoute('triage', async (incident, call) => {
    await change(incident, call);
    return viewIncident((await loadIncident(call.access, call.params.id)) ?? incident);
  });
}
