import { addComment } from '@/lib/incidents/change-incident';
import { changeRoute } from '@/lib/incidents/incident-route';
import { commentSchema } from '@/lib/incidents/schemas';

export const POST = changeRoute({ summary: 'Comment on an incident', body: commentSchema }, (incident, { body }) =>
  addComment(incident, body.text),
);
