import { apiRoute } from '@/lib/access/api-route';
import { setSuspended, suspensionSchema } from '@/lib/tools/tool-policies';

export const POST = apiRoute(
  { summary: 'Suspend or resume a tool', needs: 'administer', body: suspensionSchema },
  ({ access, body: { suspended, ...ref } }) => setSuspended(access, ref, suspended),
);
