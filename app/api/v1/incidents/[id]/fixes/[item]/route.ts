import { changeFix } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { fixChangeSchema } from '@/lib/incidents/schemas';

export const PATCH = changeRoute(
  { summary: "Set a fix's state", body: fixChangeSchema },
  (incident, { body, params }) => changeFix(incident, params.item, body.state),
);
