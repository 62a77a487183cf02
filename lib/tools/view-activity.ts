import * as z from 'zod';
import type { Access } from '@/lib/access/access';
import { firstCalledAt, type ToolSeries, type ToolTotals, toolSeries, toolTotals } from '@/lib/calls/tool-activity';
import { bucketsFor } from '@/lib/views/buckets';
import { parsePeriod } from '@/lib/views/period';
import { definitionHistory } from './definition-history';
import { errorsInReplies } from './errors-in-replies';
import { type Enforcement, enforcementOf } from './guards';
import { toolRefSchema, type Version } from './types';

export const activityQuerySchema = toolRefSchema.extend({ period: z.string().optional() });

export interface ActivityView extends ToolSeries {
  /** Absent when the tool was not called in the period. */
  totals?: ToolTotals;
  /** When each version but the first appeared. */
  changes: (Pick<Version, 'number' | 'hash' | 'standing'> & { time: number })[];
  errors: Awaited<ReturnType<typeof errorsInReplies>>;
  enforcement: Enforcement;
}

export async function viewActivity(
  access: Access,
  { period: asked, ...ref }: z.output<typeof activityQuerySchema>,
  zone = 'UTC',
): Promise<ActivityView> {
  const { agent, tool } = ref;
  const period = parsePeriod(asked);
  const to = period.to ?? new Date();
  const from = period.from ?? (await firstCalledAt(access, agent, tool)) ?? to;
  const buckets = bucketsFor(from, to, zone);
  const [series, [totals], versions, errors, enforcement] = await Promise.all([
    toolSeries(access, agent, tool, buckets),
    toolTotals(access, { ...period, ...ref }),
    definitionHistory(access, agent, tool),
    errorsInReplies(access, ref, period),
    enforcementOf(access, agent),
  ]);
  const changes = versions
    .flatMap(({ firstSeenAt, number, hash, standing }) =>
      firstSeenAt ? { number, hash, standing, time: firstSeenAt.getTime() } : [],
    )
    .filter(({ time }, index) => index > 0 && time >= buckets.start && time <= to.getTime());
  return { ...series, totals, changes, errors, enforcement };
}
