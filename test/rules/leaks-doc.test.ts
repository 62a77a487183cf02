import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseConfig } from '@/lib/rules/parse-config';
import { RULES_DOC, withCatalogue } from '@/scripts/rules-doc';

const page = readFileSync(RULES_DOC, 'utf8');

test('the catalogue in the docs is current (npx tsx scripts/rules-doc.ts)', () => {
  expect(page).toBe(withCatalogue(page));
});

test("the docs' example configuration is valid", () => {
  expect(parseConfig(/```yaml\n([^`]+)```/.exec(page)[1]).flows).toHaveLength(1);
});
