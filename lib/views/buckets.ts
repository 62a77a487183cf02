const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WIDTHS = [MINUTE, 5 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, DAY, 7 * DAY];
const MOST_BUCKETS = 62;

/** Equal stretches of time for a chart, in epoch milliseconds. */
export interface Buckets {
  start: number;
  width: number;
  count: number;
}

function offsetOf(timeZone: string, time: number): number {
  const name = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(time);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** Buckets of a round width that cover a period, with days that start at the viewer's midnight. */
export function bucketsFor(from: Date, to: Date, zone: string): Buckets {
  const length = Math.max(0, to.getTime() - from.getTime());
  const width =
    WIDTHS.find((candidate) => length / candidate < MOST_BUCKETS) ?? Math.ceil(length / MOST_BUCKETS / DAY) * DAY;
  const offset = offsetOf(zone, to.getTime());
  const start = Math.floor((from.getTime() + offset) / width) * width - offset;
  return { start, width, count: Math.max(1, Math.floor((to.getTime() - start) / width) + 1) };
}
