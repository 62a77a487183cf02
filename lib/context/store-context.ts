import { believableTime, type Projection } from '@/lib/analysis/projection';
import { compareText, groupBy } from '@/lib/collections';
import { deleteOthers, insertRows, type Row, upsertRows } from '@/lib/db/bulk';
import { plainLabel } from '@/lib/sensitive/plain-name';
import { type CallContext, recordedContextOf } from './context-of';
import { type CallDetails, packCalls } from './packed-calls';

/** So that a new turn of a long session rewrites one small row. */
const CALLS_A_ROW = 64;

function detailsOf({ step, carried, inputs, changes }: CallContext, number: number): CallDetails {
  const [model, subAgent] = [step.model, step.subAgent].map((name) => name && plainLabel(name));
  return { traceId: step.traceId, step: step.id, number, model, subAgent, carried, inputs, changes };
}

export const projectContext: Projection = ({ sql, vault, config, sessionKeys }) => {
  const { projectId } = vault;
  const rows: Row[] = [];
  const shapes = new Map<string, Row & { id: string }>();
  return {
    add(analysed) {
      const { key, agent, session, lineage } = analysed;
      const userKey = session.userId ? vault.digest('user', session.userId) : null;
      const shapeOf = ({ fields, flows }: CallContext): string => {
        const text = JSON.stringify([agent, fields, flows]);
        const make = (): Row & { id: string } => {
          return { project_id: projectId, id: vault.digest('context-shape', text).slice(0, 16), agent, fields, flows };
        };
        return shapes.getOrInsertComputed(text, make).id;
      };
      const flowless = new Map<CallContext['fields'], string>();
      const calls = recordedContextOf(session, lineage, config).map((call, at) => ({
        shape: call.flows.length > 0 ? shapeOf(call) : flowless.getOrInsertComputed(call.fields, () => shapeOf(call)),
        time: believableTime(call.step.time, analysed).getTime(),
        details: detailsOf(call, at + 1),
      }));
      calls.sort((a, b) => a.time - b.time);
      for (const [shape, alike] of groupBy(calls, (call) => call.shape)) {
        for (let skipped = 0; skipped < alike.length; skipped += CALLS_A_ROW) {
          const run = alike.slice(skipped, skipped + CALLS_A_ROW);
          const times = run.map(({ time }) => time);
          rows.push({
            project_id: projectId,
            session_key: key,
            shape,
            skipped,
            agent,
            user_key: userKey,
            first_at: times[0],
            last_at: times.at(-1),
            times,
            packed: packCalls(run.map(({ details }) => details)),
          });
        }
      }
    },
    async store() {
      // In one order, so that two workers with the same new shapes cannot deadlock.
      const ordered = [...shapes.values()].sort((a, b) => compareText(a.id, b.id));
      await insertRows(sql, 'context_shapes', ordered, 'ON CONFLICT DO NOTHING');
      await deleteOthers(sql, 'context_calls', projectId, sessionKeys, ['shape', 'skipped'], rows);
      await upsertRows(sql, 'context_calls', ['project_id', 'session_key', 'shape', 'skipped'], rows);
    },
  };
};
