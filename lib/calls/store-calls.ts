import type { AnalysedSession, Projection } from '@/lib/analysis/projection';
import { groupBy } from '@/lib/collections';
import { upsertRows } from '@/lib/db/bulk';
import { enqueueMinutes } from '@/lib/monitors/queue';
import { minuteOf } from '@/lib/rules/monitors/history';
import { plainName } from '@/lib/sensitive/plain-name';
import { packCalls } from './packing';
import { readCalls } from './read-calls';

type CallsRow = {
  project_id: number;
  session_key: string;
  agent: string;
  tool: string;
  environment: string;
  minute: Date;
  packed: string;
};

const keyOf = (row: CallsRow): string => `${row.session_key} ${row.minute.getTime()} ${row.tool}`;
const formOf = (row: CallsRow): string => [keyOf(row), row.agent, row.environment, row.packed].join('\n');

export const environmentOf = ({ session }: AnalysedSession): string => plainName(session.environment ?? '');

export const projectCalls: Projection = ({ sql, vault: { projectId }, quiet, sessionKeys }) => {
  const rows: CallsRow[] = [];
  return {
    add(analysed) {
      const { key, agent } = analysed;
      const common = { project_id: projectId, session_key: key, agent, environment: environmentOf(analysed) };
      for (const [tool, calls] of readCalls(analysed)) {
        for (const [minute, own] of groupBy(calls, ({ time }) => minuteOf(time))) {
          rows.push({ ...common, tool, minute: new Date(minute), packed: packCalls(own, minute) });
        }
      }
    },
    async store() {
      const { rows: before } = await sql.query<CallsRow>(
        'SELECT * FROM session_calls WHERE project_id = $1 AND session_key = ANY($2)',
        [projectId, sessionKeys],
      );
      const [oldForms, newForms, keys] = [
        new Set(before.map(formOf)),
        new Set(rows.map(formOf)),
        new Set(rows.map(keyOf)),
      ];
      const added = rows.filter((row) => !oldForms.has(formOf(row)));
      const outdated = before.filter((row) => !newForms.has(formOf(row)));
      const gone = outdated.filter((row) => !keys.has(keyOf(row)));
      if (gone.length > 0) {
        await sql.query(
          `DELETE FROM session_calls WHERE project_id = $1 AND session_key = ANY($2::text[])
           AND (session_key, tool, minute) IN (SELECT * FROM unnest($2::text[], $3::text[], $4::timestamptz[]))`,
          [projectId, gone.map((row) => row.session_key), gone.map((row) => row.tool), gone.map((row) => row.minute)],
        );
      }
      await upsertRows(sql, 'session_calls', ['project_id', 'session_key', 'tool', 'minute'], added);
      // A quiet batch may be applying new settings to the past, so its calls are judged again even when unchanged.
      await enqueueMinutes(sql, projectId, outdated.concat(quiet ? rows : added), quiet);
    },
  };
};
