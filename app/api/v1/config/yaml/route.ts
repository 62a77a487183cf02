import { apiRoute, readText } from '@/lib/access/api-route';
import { savedProposalSchema, saveProposal } from '@/lib/tuning/proposal';
import { exportConfig } from '@/lib/tuning/read-config';

const headers = {
  'content-type': 'application/yaml; charset=utf-8',
  'content-disposition': 'attachment; filename="headwater-rules.yaml"',
};

const querySchema = savedProposalSchema.pick({ note: true, ifVersion: true });

export const GET = apiRoute(
  { summary: 'Export the configuration as YAML', needs: 'reveal', produces: ['application/yaml'] },
  async ({ access }) => new Response(await exportConfig(access), { headers }),
);

export const PUT = apiRoute(
  { summary: 'Replace the configuration from YAML', needs: 'tune', query: querySchema, upload: 'application/yaml' },
  async ({ access, request, query }) =>
    saveProposal(access, {
      ...query,
      note: query.note || 'Import from YAML',
      changes: [],
      yaml: await readText(request),
    }),
);
