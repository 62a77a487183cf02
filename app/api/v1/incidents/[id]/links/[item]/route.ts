import { changeRoute } from '@/lib/incidents/incident-route';
import { unlink } from '@/lib/incidents/links';

export const DELETE = changeRoute((incident, { params }) => unlink(incident, params.item ?? ''));
