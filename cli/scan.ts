import { readFile } from 'node:fs/promises';
import { analyse } from '@/lib/analysis/analyse';
import { toSessionJson } from '@/lib/analysis/session-json';
import { type Recording, readRecordings } from '@/lib/files/recordings';
import { sessionsOf } from '@/lib/files/sessions';
import { describeRejections } from '@/lib/otlp/request';
import { defaultConfig, type RulesConfig } from '@/lib/rules/config';
import { createMasker, revealed } from '@/lib/sensitive/mask';
import { UserError } from '@/lib/user-error';
import { explainFileError, readChunks, totalSize } from './input-files';
import { createProgress, type Progress } from './progress';
import { reportSession, reportTotals } from './scan-report';
import { print } from './terminal';

interface ScanOptions {
  json?: boolean;
  lineage?: boolean;
  reveal?: boolean;
  config?: string;
}

export async function readConfig(file: string): Promise<RulesConfig> {
  const text = await readFile(file, 'utf8').catch((error: unknown) => Promise.reject(explainFileError(error, file)));
  const { parseConfig } = await import('@/lib/rules/parse-config');
  try {
    return parseConfig(text);
  } catch (error) {
    throw new UserError(`${file}: ${(error as Error).message}`);
  }
}

async function* readFiles(files: string[], progress: Progress, problems: string[]): AsyncGenerator<Recording> {
  for (const file of files) {
    for await (const recording of readRecordings(readChunks(file, progress.advance), file)) {
      // An application's ordinary logs have no trace id, and no bearing on a session.
      const { 'no-trace': _, ...rejections } = 'request' in recording ? recording.request.rejections : {};
      const rejected = describeRejections(rejections);
      if (rejected) problems.push(`${recording.place}: ${rejected}`);
      yield recording;
    }
  }
}

export async function run(files: string[], options: ScanOptions): Promise<number> {
  const config = options.config ? await readConfig(options.config) : defaultConfig;
  const progress = createProgress(totalSize(files));
  const totals = { low: 0, medium: 0, high: 0, critical: 0 };
  const problems: string[] = [];
  let sessions = 0;

  try {
    for await (const session of sessionsOf(readFiles(files, progress, problems))) {
      const analysis = analyse(session, config);
      const { findings, lineage } = analysis;
      for (const { severity } of findings) totals[severity]++;
      progress.update(`at session ${++sessions}`);
      if (!options.json && !options.lineage && findings.length === 0) continue;

      const mask = options.reveal ? revealed : createMasker(session, config);
      if (process.stdout.isTTY) progress.clear();
      await print(
        options.json
          ? JSON.stringify(toSessionJson(session, findings, mask, options.lineage ? lineage : undefined))
          : reportSession(analysis, mask, Boolean(options.lineage)),
      );
    }
  } finally {
    progress.clear();
  }

  if (!options.json && sessions > 0) await print(reportTotals(sessions, totals));
  // A scan that skipped something must not pass as clean.
  if (problems.length > 0) throw new UserError(problems.slice(0, 20).join('\n'));
  if (sessions === 0) throw new UserError(`${files.join(', ')}: no spans or transcripts found.`);
  return totals.high + totals.critical > 0 ? 1 : 0;
}
