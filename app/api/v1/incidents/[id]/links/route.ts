import { readJson } from '@/lib/access/api-route';
import { changeRoute } from '@/lib/incidents/incident-route';
import { link } from '@/lib/incidents/links';
import { linkSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute(async (incident, { request }) =>
  link(incident, linkSchema.parse(await readJson(request))),
);
