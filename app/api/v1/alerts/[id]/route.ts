import { apiRoute } from '@/lib/access/api-route';
import { alertHistory } from '@/lib/alerts/history';
import { findAlert } from '@/lib/alerts/list-alerts';

export const GET = apiRoute(
  { summary: 'Read an alert and its history', needs: 'read-names' },
  async ({ access, params: { id } }) => {
    const alert = await findAlert(access, id);
    return alert && { ...alert, history: await alertHistory(access, id, 100) };
  },
);
