import { apiRoute, readText } from '@/lib/access/api-route';
import { savedProposalSchema, saveProposal } from '@/lib/tuning/proposal';
import { exportConfig } from '@/lib/tuning/read-config';

const headers = {
  'content-type': 'application/yaml; charset=utf-8',
  'content-disposition': 'attachment; filename="headwater-rules.yaml"',
};

export const GET = apiRoute('reveal', async ({ access }) => new Response(await exportConfig(access), { headers }));

export const PUT = apiRoute('tune', async ({ access, request, query }) =>
  saveProposal(
    access,
    savedProposalSchema.parse({ note: 'Import from YAML', ...query, yaml: await readText(request) }),
  ),
);
