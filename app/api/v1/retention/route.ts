import { apiRoute, readJson } from '@/lib/access/api-route';
import { savePeriods, viewRetention } from '@/lib/retention/settings';

export const GET = apiRoute('read-names', ({ access }) => viewRetention(access));

export const PUT = apiRoute('administer', async ({ access, request }) => savePeriods(access, await readJson(request)));
