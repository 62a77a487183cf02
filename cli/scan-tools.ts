import { readFile } from 'node:fs/promises';
import colors from 'picocolors';
import type { Audit, Reason, Verdict } from '@/lib/policy/audit/types';
import { auditTool } from '@/lib/policy/audit-tool';
import { readTools, ToolFileError } from '@/lib/policy/read-tools';
import { decodeTags } from '@/lib/policy/wording/hidden-text';
import type { ToolDefinition } from '@/lib/session/types';
import { UserError } from '@/lib/user-error';
import { explainFileError } from './input-files';
import { plural, print, visible } from './terminal';

const MAX_QUOTE_LENGTH = 400;
const paint = colors.createColors(colors.isColorSupported && Boolean(process.stdout.isTTY));
const VERDICT_COLORS = { ok: paint.green, review: paint.yellow, reject: paint.red };

export async function readToolFile(file: string): Promise<ToolDefinition[]> {
  try {
    return readTools(await readFile(file, 'utf8'));
  } catch (error) {
    throw error instanceof ToolFileError
      ? new UserError(visible(`${file}: ${error.message}`))
      : explainFileError(error, file);
  }
}

function reportReason({ message, path, words }: Reason): string[] {
  const spelled = decodeTags(words);
  const quote = spelled.length > MAX_QUOTE_LENGTH ? `${spelled.slice(0, MAX_QUOTE_LENGTH)}…` : spelled;
  const place = spelled === words ? path : `${path}, with its invisible letters spelled out`;
  return [`    ${message}`, `      ${paint.dim(`${visible(place)}:`)} ${paint.bold(`«${visible(quote)}»`)}`];
}

function reportTool(file: string, name: string, { verdict, reasons }: Audit): string {
  const heading = `${VERDICT_COLORS[verdict](verdict.toUpperCase())} ${paint.bold(visible(name))} ${paint.dim(visible(file))}`;
  return [heading, ...reasons.flatMap(reportReason), ''].join('\n');
}

export async function run(files: string[], options: { json?: boolean }): Promise<number> {
  // Every file is read first, so that a bad one leaves no half report.
  const servers: [string, ToolDefinition[]][] = [];
  for (const file of files) servers.push([file, await readToolFile(file)]);

  const totals: Record<Verdict, number> = { ok: 0, review: 0, reject: 0 };
  for (const [file, tools] of servers) {
    const otherTools = tools.map(({ name }) => name);
    for (const tool of tools) {
      const audit = auditTool(tool, { otherTools });
      totals[audit.verdict]++;
      if (options.json) await print(JSON.stringify({ name: tool.name, ...audit }));
      else if (audit.verdict !== 'ok') await print(reportTool(file, tool.name, audit));
    }
  }
  const { ok, review, reject } = totals;
  if (!options.json)
    await print(`${plural(ok + review + reject, 'tool')} audited: ${reject} rejected, ${review} to review, ${ok} ok.`);
  return reject > 0 ? 1 : 0;
}
