import { type Access, demand } from '@/lib/access/access';
import { type FalsePositiveRate, falsePositiveRates } from '@/lib/alerts/false-positive-rates';
import { catalogue } from '@/lib/rules/catalogue';
import type { RuleInfo } from '@/lib/rules/define-rule';
import { fieldsOf, type SchemaField } from '@/lib/views/schema-fields';

/** A rule or monitor as it comes, before any configuration. */
export interface RuleView extends Omit<RuleInfo, 'settings' | 'describe'> {
  fields: SchemaField[];
  falsePositives?: FalsePositiveRate;
}

const MARKDOWN = /\[([^[\]]*)\]\([^()]*\)|`/g;

const views: RuleView[] = catalogue.map(
  ({ id, group, title, summary, severity, presets, tags, runbook, settings }) => ({
    id,
    group,
    title,
    summary: summary?.replace(MARKDOWN, '$1'),
    severity,
    presets,
    tags,
    runbook,
    fields: fieldsOf(settings),
  }),
);

export async function listRules(access: Access): Promise<RuleView[]> {
  demand(access, 'read-names');
  const rates = await falsePositiveRates(access);
  return views.map((view) => ({ ...view, falsePositives: rates[view.id] }));
}
