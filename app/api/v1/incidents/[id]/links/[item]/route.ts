import { changeRoute } from '@/lib/incidents/incident-route';
import { unlink } from '@/lib/incidents/links';

export const DELETE = changeRoute({ summary: 'Remove a link' }, (incident, { params }) =>
  unlink(incident, params.item),
);
