import { apiRoute } from '@/lib/access/api-route';
import { previewChanges, proposalSchema } from '@/lib/tuning/proposal';

export const POST = apiRoute(
  { summary: 'Check a change and list what it alters', needs: 'tune', body: proposalSchema },
  ({ access, body }) => previewChanges(access, body),
);
