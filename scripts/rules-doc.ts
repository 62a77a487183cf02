import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { catalogue } from '@/lib/rules/catalogue';
import { RULE_GROUPS, type RuleInfo } from '@/lib/rules/define-rule';

export const RULES_DOC = new URL('../docs/rules.md', import.meta.url);
const MARK = '<!-- Written by `npx tsx scripts/rules-doc.ts` from the rule files, down to the end. -->';

function sectionOf(rule: RuleInfo): string {
  const presets = Object.entries(rule.presets ?? {}).map(([audience, preset]) => `${preset} for ${audience}`);
  const settings = Object.entries(z.toJSONSchema(rule.settings).properties ?? {}).flatMap(([name, setting]) =>
    typeof setting === 'object'
      ? `- Setting \`${name}\` (default \`${JSON.stringify(setting.default)}\`): ${setting.description}`
      : [],
  );
  return [
    `### ${rule.id}\n`,
    `**${rule.title}.** ${rule.summary ?? ''}\n`,
    `- Severity: ${[rule.severity, ...presets].join('; ')}`,
    `- What to do: ${rule.runbook}`,
    ...settings,
    ...(rule.tags.length > 0 ? [`- Tags: ${rule.tags.map((tag) => `\`${tag}\``).join(', ')}`] : []),
  ].join('\n');
}

/** The page with its catalogue as the rule files have it now. */
export function withCatalogue(page: string): string {
  const groups = RULE_GROUPS.flatMap((group) => {
    const sections = catalogue.filter((rule) => rule.group === group).map(sectionOf);
    return sections.length > 0 ? [`## ${group.charAt(0).toUpperCase()}${group.slice(1)}`, ...sections] : [];
  });
  return `${[page.split(MARK)[0] + MARK, ...groups].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(RULES_DOC, withCatalogue(readFileSync(RULES_DOC, 'utf8')));
}
