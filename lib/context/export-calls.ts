import * as z from 'zod';
import { type Access, demand } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { groupBy } from '@/lib/collections';
import { csvOf, download } from '@/lib/views/download';
import { type ContextFilter, contextFilterSchema, filtersFields } from './filter';
import { allCalls } from './list-calls';
import { chosenFields } from './shapes';
import type { AuditedCall } from './types';

export const contextExportSchema = contextFilterSchema.extend({ format: z.enum(['csv', 'jsonl']).default('csv') });

const CALL_COLUMNS = ['time', 'agent', 'session_key', 'user_key', 'trace_id', 'step', 'model'];
const FIELD_COLUMNS = ['segment', 'field', 'source', 'level', 'in_prompt', 'basis', 'change', 'reached'];

/** One row for each field that the filter asks about. When it asks about none, the other segments have rows too. */
function rowsOf(call: AuditedCall, filter: ContextFilter): unknown[][] {
  const { time, agent, sessionKey, userKey, traceId, step, model, carried, changes, flows } = call;
  const changeOf = new Map(changes.map(({ field, change }) => [field, change]));
  const flowsOf = groupBy(flows, ({ field }) => field);
  const fields = chosenFields(call, filter).map(({ segment, name, source, level, inPrompt, inferred }) => [
    segment,
    name,
    source,
    level,
    String(inPrompt),
    inferred ? 'inferred' : carried ? 'carried' : 'declared',
    changeOf.get(name),
    flowsOf
      .get(name)
      ?.map(({ sink }) => sink)
      .join('; '),
  ]);
  const inputs = filtersFields(filter) ? [] : call.inputs;
  const parts = [
    ...inputs.map(({ segment, source }) => [segment, '', source, '', 'true', 'observed', '', '']),
    ...fields,
  ];
  const start = [time.toISOString(), agent, sessionKey, userKey, traceId, step, model];
  return (parts.length > 0 ? parts : [FIELD_COLUMNS.map(() => '')]).map((part) => [...start, ...part]);
}

export async function exportCalls(
  access: Access,
  { format, ...filter }: z.infer<typeof contextExportSchema>,
): Promise<Response> {
  demand(access, 'read-names');
  await logAccess(access, 'context.export', format, JSON.stringify(filter));
  async function* chunks(): AsyncGenerator<string> {
    if (format === 'csv') yield csvOf([[...CALL_COLUMNS, ...FIELD_COLUMNS]], { bom: true });
    for await (const calls of allCalls(access, filter)) {
      yield format === 'csv'
        ? csvOf(calls.flatMap((call) => rowsOf(call, filter)))
        : calls.map((call) => `${JSON.stringify(call)}\n`).join('');
    }
  }
  return download(`context-audit.${format}`, chunks());
}
