import { readJson } from '@/lib/access/api-route';
import { reviewStep } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { reviewSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute(async (incident, { request }) =>
  reviewStep(incident, reviewSchema.parse(await readJson(request))),
);
