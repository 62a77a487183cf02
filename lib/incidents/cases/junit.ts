import { groupBy } from '@/lib/collections';
import { visible } from '@/lib/sensitive/visible';
import type { Assertion } from './run-case';

export interface CaseResult {
  name: string;
  agent: string;
  file: string;
  seconds: number;
  assertions: Assertion[];
}

export const hasFailed = ({ assertions }: CaseResult): boolean => assertions.some(({ passed }) => !passed);

/** XML 1.0 has no way to write control characters, lone surrogates or U+FFFE and U+FFFF. */
const xml = (text: string): string =>
  visible(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const totals = (results: CaseResult[]): string =>
  `tests="${results.length}" failures="${results.filter(hasFailed).length}" errors="0"`;

function testCase({ name, agent, file, seconds, assertions }: CaseResult): string[] {
  const lines = (wanted: boolean): string[] =>
    assertions.flatMap((one) => (one.passed === wanted ? xml(one.sentence) : []));
  const [faults, passes] = [lines(false), lines(true)];
  return [
    `    <testcase name="${xml(name)}" classname="${xml(agent)}" file="${xml(file)}" time="${seconds.toFixed(3)}">`,
    ...(faults.length > 0 ? [`      <failure message="${faults[0]}">${faults.join('\n')}</failure>`] : []),
    ...(passes.length > 0 ? [`      <system-out>${passes.join('\n')}</system-out>`] : []),
    '    </testcase>',
  ];
}

/** One suite an agent, one test a case. */
export function toJUnit(results: CaseResult[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="headwater check" ${totals(results)}>`,
    ...[...groupBy(results, ({ agent }) => agent)].flatMap(([agent, own]) => [
      `  <testsuite name="${xml(agent)}" ${totals(own)}>`,
      ...own.flatMap(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
