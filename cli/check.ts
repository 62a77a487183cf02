import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import colors from 'picocolors';
import { groupBy } from '@/lib/collections';
import { caseSchema, type RegressionCase } from '@/lib/incidents/cases/case-schema';
import { type CaseResult, hasFailed, toJUnit } from '@/lib/incidents/cases/junit';
import { runCase } from '@/lib/incidents/cases/run-case';
import { defaultConfig } from '@/lib/rules/config';
import { UserError } from '@/lib/user-error';
import { explainFileError, totalSize } from './input-files';
import { readConfig } from './scan';
import { callServer, type ServerOptions } from './server-client';
import { plural, print, visible } from './terminal';

interface Options extends ServerOptions {
  config?: string;
  junit?: string;
  report?: boolean;
}

const LARGEST_CASE = 64 * 2 ** 20;
/** A browser saves a second copy as `INC-1.case (1).json`. */
const CASE_FILE = /\.case(?: ?\(\d+\))?\.json$/i;

async function filesIn(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter((name) => CASE_FILE.test(name));
  if (names.length === 0) throw new UserError(`${path}: no *.case.json files in this folder.`);
  return names.sort().map((name) => join(path, name));
}

async function readCase(file: string): Promise<RegressionCase> {
  if (totalSize([file]) > LARGEST_CASE)
    throw new UserError(`${file}: a case is at most ${LARGEST_CASE / 2 ** 20} MiB.`);
  const bytes = await readFile(file).catch((error: unknown) => Promise.reject(explainFileError(error, file)));
  // Windows PowerShell redirects output as UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  const json = await new Response(text).json().catch((error: Error) => {
    throw new UserError(`${file}: not JSON. ${visible(error.message)}`);
  });
  if (json?.headwaterCase === undefined) {
    throw new UserError(`${file}: not a regression case. Save one from an incident, under Export.`);
  }
  const { data, error } = caseSchema.safeParse(json);
  if (data) return data;
  throw new UserError(`${file}: ${visible(`${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`)}`);
}

function linesOf(result: CaseResult): string[] {
  return [
    `${hasFailed(result) ? colors.red('FAIL') : colors.green('PASS')} ${visible(result.name)}`,
    ...result.assertions.map(({ passed, sentence }) => `  ${passed ? '✓' : colors.red('✗')} ${visible(sentence)}`),
  ];
}

async function writeJUnit(file: string, results: CaseResult[]): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, toJUnit(results));
  } catch (error) {
    throw new UserError(`${file}: cannot write it (${(error as NodeJS.ErrnoException).code}).`);
  }
}

export async function run(paths: string[], options: Options): Promise<number> {
  const config = options.config ? await readConfig(options.config) : defaultConfig;
  const found = paths.map((path) => filesIn(path).catch((error) => Promise.reject(explainFileError(error, path))));
  const results: CaseResult[] = [];
  for (const file of new Set((await Promise.all(found)).flat())) {
    const recorded = await readCase(file);
    const started = performance.now();
    const assertions = runCase(recorded, config);
    const result = { name: recorded.name, agent: recorded.agent, file, assertions };
    results.push({ ...result, seconds: (performance.now() - started) / 1000 });
  }
  const failures = results.filter(hasFailed).length;
  const summary = `${plural(results.length, 'case')}: ${results.length - failures} passed, ${failures} failed.`;
  await print([...results.flatMap(linesOf), '', summary].join('\n'));
  if (options.junit) await writeJUnit(options.junit, results);
  for (const [agent, own] of options.report ? groupBy(results, (result) => result.agent) : []) {
    const failed = own.filter(hasFailed).length;
    const body = JSON.stringify({ agent, passed: own.length - failed, failed });
    await callServer(options, 'regression-runs', { method: 'POST', body, redirect: 'error' });
    console.error(`Reported the run of ${visible(agent)}.`);
  }
  return failures > 0 ? 1 : 0;
}
