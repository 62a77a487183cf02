import * as z from 'zod';
import { type ApiCall, apiRoute, type Route } from '@/lib/access/api-route';
import { incidentAnswer } from '@/lib/api/answers';
import type { Operation } from '@/lib/api/operation';
import { type LoadedIncident, loadIncident } from './load-incident';
import { viewIncident } from './view-incident';

type Handler<Query, Body> = (incident: LoadedIncident, call: ApiCall<Query, Body>) => Promise<unknown>;

export const incidentQuerySchema = z.object({
  session: z.string().max(200).optional().describe('The key of a linked session. By default the first'),
});

/** A route below /incidents/{id}. An unknown incident is a 404. */
export function incidentRoute<Query, Body>(operation: Operation<Query, Body>, handle: Handler<Query, Body>): Route {
  return apiRoute(operation, async (call) => {
    const incident = await loadIncident(call.access, call.params.id);
    return incident && handle(incident, call);
  });
}

/** Makes a change, and answers with the incident as it then is. */
export function changeRoute<Body>(
  operation: Pick<Operation<unknown, Body>, 'summary' | 'body'>,
  change: Handler<unknown, Body>,
): Route {
  return incidentRoute({ ...operation, needs: 'triage', answer: incidentAnswer }, async (incident, call) => {
    await change(incident, call);
    return viewIncident((await loadIncident(call.access, call.params.id)) ?? incident);
  });
}
