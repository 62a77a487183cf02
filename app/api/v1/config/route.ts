import { apiRoute, readJson } from '@/lib/access/api-route';
import { savedProposalSchema, saveProposal } from '@/lib/tuning/proposal';
import { readConfig } from '@/lib/tuning/read-config';

export const GET = apiRoute('read-names', ({ access }) => readConfig(access));

export const PATCH = apiRoute('tune', async ({ access, request }) =>
  saveProposal(access, savedProposalSchema.parse(await readJson(request))),
);
