import type { Projection } from '@/lib/analysis/projection';
import { environmentOf } from '@/lib/calls/store-calls';
import { compareText } from '@/lib/collections';
import { insertStatement } from '@/lib/db/bulk';
import { HOUR, MINUTE, minuteOf } from '@/lib/rules/monitors/history';
import type { Step } from '@/lib/session/types';
import { enqueueMinutes } from './queue';

export const DEPTHS = { spans: 0, bare: 1, content: 2 };

/** Spans older than this on arrival are a replay of the past, which says nothing of whether an agent runs. */
const LONGEST_DELAY = 24 * HOUR;
/** A clock that runs further ahead would keep an agent looking alive. */
const LONGEST_LEAD = 10 * MINUTE;

type MinuteRow = { project_id: number; agent: string; environment: string; minute: Date; depth: number };

const depthOf = (step: Step): number => ('text' in step && step.text ? DEPTHS.content : DEPTHS.bare);

/** Notes the minutes in which each agent was heard from. A minute's depth only ever rises, so order cannot matter. */
export const projectPresence: Projection = ({ sql, vault: { projectId }, quiet }) => {
  const rows = new Map<string, MinuteRow>();
  return {
    add(analysed) {
      if (quiet) return;
      const { agent, session, lastArrivalAt } = analysed;
      const depths = new Map([session.start, session.end].map((time) => [minuteOf(time), DEPTHS.spans]));
      for (const step of session.steps) {
        depths.set(minuteOf(step.time), Math.max(depthOf(step), depths.get(minuteOf(step.time)) ?? 0));
      }
      const environment = environmentOf(analysed);
      for (const [minute, depth] of depths) {
        const delay = lastArrivalAt.getTime() - minute;
        if (!(delay <= LONGEST_DELAY && -delay <= LONGEST_LEAD)) continue;
        const create = (): MinuteRow => ({
          project_id: projectId,
          agent,
          environment,
          minute: new Date(minute),
          depth,
        });
        const row = rows.getOrInsertComputed(`${agent}\n${environment}\n${minute}`, create);
        row.depth = Math.max(row.depth, depth);
      }
    },
    async store() {
      if (rows.size === 0) return;
      // In one order, so that two workers cannot deadlock.
      const sorted = [...rows].sort(([a], [b]) => compareText(a, b)).map(([, row]) => row);
      const { rows: changed } = await sql.query(
        insertStatement(
          'agent_minutes',
          sorted,
          `ON CONFLICT (project_id, agent, environment, minute) DO UPDATE SET depth = excluded.depth
           WHERE agent_minutes.depth < excluded.depth RETURNING agent, '' AS tool, environment, minute`,
        ),
      );
      await enqueueMinutes(sql, projectId, changed, false);
    },
  };
};
