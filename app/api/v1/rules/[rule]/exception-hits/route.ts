import { apiRoute } from '@/lib/access/api-route';
import { ruleById } from '@/lib/rules/catalogue';
import { exceptionHits } from '@/lib/tuning/exception-hits';

export const GET = apiRoute<{ rule: string }>(
  'read-names',
  async ({ access, params: { rule } }) => ruleById(rule) && { items: await exceptionHits(access, rule) },
);
