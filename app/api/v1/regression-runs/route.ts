import { apiRoute, readJson } from '@/lib/access/api-route';
import { recordRegressionRun, regressionRunSchema } from '@/lib/agents/regression-runs';

export const POST = apiRoute('triage', async ({ access, request }) =>
  Response.json(await recordRegressionRun(access, regressionRunSchema.parse(await readJson(request))), { status: 201 }),
);
