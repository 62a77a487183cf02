import { changeRoute } from '@/lib/incidents/incident-route';
import { link } from '@/lib/incidents/links';
import { linkSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute({ summary: 'Link an alert or a session', body: linkSchema }, (incident, { body }) =>
  link(incident, body),
);
