import { apiRoute, readJson } from '@/lib/access/api-route';
import { previewChanges, proposalSchema } from '@/lib/tuning/proposal';

export const POST = apiRoute('tune', async ({ access, request }) =>
  previewChanges(access, proposalSchema.parse(await readJson(request))),
);
