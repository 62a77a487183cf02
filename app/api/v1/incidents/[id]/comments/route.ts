import { readJson } from '@/lib/access/api-route';
import { addComment } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { commentSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute(async (incident, { request }) =>
  addComment(incident, commentSchema.parse(await readJson(request)).text),
);
