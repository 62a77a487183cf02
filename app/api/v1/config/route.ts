import { apiRoute } from '@/lib/access/api-route';
import { savedProposalSchema, saveProposal } from '@/lib/tuning/proposal';
import { readConfig } from '@/lib/tuning/read-config';

export const GET = apiRoute({ summary: 'Read the rule configuration', needs: 'read-names' }, ({ access }) =>
  readConfig(access),
);

export const PATCH = apiRoute(
  { summary: 'Save changes to the rule configuration', needs: 'tune', body: savedProposalSchema },
  ({ access, body }) => saveProposal(access, body),
);
