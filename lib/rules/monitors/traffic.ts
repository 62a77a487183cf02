import {
  type AgentHistory,
  byTime,
  type Call,
  MINUTE,
  minuteOf,
  type ToolHistory,
  type ToolMinute,
  usesOfDomains,
} from './history';

export const EXAMPLE_START = Date.UTC(2025, 0, 15, 12);

/** Calls that follow each other, a minute apart unless `gap` says otherwise, each in a session of its own. */
type Run = [count: number, each?: Partial<Call> | ((index: number) => Partial<Call>), gap?: number];

const PLAIN = { nth: 1, size: 100, definition: '', failed: false, dirty: false, sensitive: false };

/** Builds a tool's history for a monitor's example or a test. */
export function traffic(runs: Run[], rest: Partial<ToolHistory> = {}): ToolHistory {
  const calls: Call[] = [];
  let time = EXAMPLE_START;
  for (const [count, each, gap = MINUTE] of runs) {
    for (let index = 0; index < count; index++, time += gap) {
      const own = typeof each === 'function' ? each(index) : each;
      const sessionKey = `session-${calls.length}`;
      calls.push({ ...PLAIN, time, sessionKey, names: ['/id'], sources: ['user'], destinations: [], ...own });
    }
  }
  const minutes = new Map<number, ToolMinute>();
  for (const call of calls.sort(byTime)) {
    const { calls = 0, failed = 0, dirty = 0 } = minutes.get(minuteOf(call.time)) ?? {};
    const time = minuteOf(call.time);
    minutes.set(time, { time, calls: calls + 1, failed: failed + +call.failed, dirty: dirty + +call.dirty });
  }
  return {
    tool: 'get_order',
    calls,
    minutes: [...minutes.values()],
    since: EXAMPLE_START,
    learned: [...usesOfDomains(calls).values()],
    allowed: [],
    approvals: [],
    unapprovedChanges: [],
    ...rest,
  };
}

const HAS_CONTENT = { content: true, 'bare spans': false, 'health checks': null };

/** Builds an agent's history from stretches of minutes. It ends with the last of them. */
export function reporting(
  ...stretches: [minutes: number, sends: keyof typeof HAS_CONTENT | 'nothing'][]
): AgentHistory {
  const sent = stretches.flatMap(([minutes, sends]) => Array.from({ length: minutes }, () => sends));
  return {
    minutes: sent.flatMap((sends, index) =>
      sends === 'nothing' ? [] : { time: EXAMPLE_START + index * MINUTE, hasContent: HAS_CONTENT[sends] },
    ),
    now: EXAMPLE_START + sent.length * MINUTE,
  };
}
