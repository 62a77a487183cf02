import { apiRoute } from '@/lib/access/api-route';
import { ruleById } from '@/lib/rules/catalogue';
import { exceptionHits } from '@/lib/tuning/exception-hits';

export const GET = apiRoute(
  { summary: "Count what a rule's exceptions have silenced", needs: 'read-names' },
  async ({ access, params: { rule } }) => ruleById(rule) && { items: await exceptionHits(access, rule) },
);
