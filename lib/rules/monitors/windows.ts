import { type Call, MINUTE, minuteOf, type ToolMinute } from './history';

/** A changing set of numbers, kept sorted for its quantiles. */
export class Sample {
  private readonly sorted: number[] = [];

  get size(): number {
    return this.sorted.length;
  }

  add(value: number): void {
    this.sorted.splice(this.placeOf(value), 0, value);
  }

  remove(value: number): void {
    this.sorted.splice(this.placeOf(value), 1);
  }

  quantile(share: number): number {
    return this.sorted[Math.floor((this.size - 1) * share)] ?? 0;
  }

  private placeOf(value: number): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle] as number) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** For each minute, the totals of the window that ends with it. */
export function slidingTotals(minutes: ToolMinute[], windowMinutes: number): ToolMinute[] {
  const sum = { calls: 0, failed: 0, dirty: 0 };
  const add = (minute: ToolMinute, sign: number): void => {
    for (const key of ['calls', 'failed', 'dirty'] as const) sum[key] += sign * minute[key];
  };
  let oldest = 0;
  return minutes.map((minute) => {
    add(minute, 1);
    const start = minute.time - windowMinutes * MINUTE;
    while ((minutes[oldest] as ToolMinute).time <= start) add(minutes[oldest++] as ToolMinute, -1);
    return { time: minute.time, ...sum };
  });
}

/** Of the windows that are over a threshold, those that begin an episode. */
export function episodeStarts<Window extends { time: number }>(over: Window[], windowMinutes: number): Window[] {
  return over.filter(({ time }, index) => time - (over[index - 1]?.time ?? -Infinity) > windowMinutes * MINUTE);
}

export function firstCallByMinute(calls: Call[]): Map<number, Call> {
  return new Map(calls.toReversed().map((call) => [minuteOf(call.time), call]));
}
