import { reviewStep } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { reviewSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute({ summary: 'Review a step of the replay', body: reviewSchema }, (incident, { body }) =>
  reviewStep(incident, body),
);
