import { readJson } from '@/lib/access/api-route';
import { changeFix } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { fixChangeSchema } from '@/lib/incidents/schemas';

export const PATCH = changeRoute(async (incident, { request, params }) =>
  changeFix(incident, params.item ?? '', fixChangeSchema.parse(await readJson(request)).state),
);
