import { apiRoute } from '@/lib/access/api-route';
import { recordRegressionRun, regressionRunSchema } from '@/lib/agents/regression-runs';

export const POST = apiRoute(
  { summary: 'Record a run of regression cases', needs: 'triage', body: regressionRunSchema, status: 201 },
  ({ access, body }) => recordRegressionRun(access, body),
);
