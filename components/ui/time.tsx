'use client';

import { useRouter } from 'next/navigation';
import { createContext, type ReactNode, useContext, useEffect } from 'react';
import { savePreference } from './save-preference';

const TimeZoneContext = createContext('UTC');

export const useTimeZone = (): string => useContext(TimeZoneContext);

/** The browser's zone travels in a cookie, so that the server renders the very text that hydration would. */
export function TimeZoneProvider({ zone, children }: { zone: string; children: ReactNode }): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (local && local !== zone && savePreference('zone', local)) router.refresh();
  }, [zone, router]);
  return <TimeZoneContext value={zone}>{children}</TimeZoneContext>;
}

export type TimeFormat = 'full' | 'short' | 'day' | 'hour' | 'clock';

const formatters = new Map<string, Intl.DateTimeFormat>();

function formatterFor(timeZone: string): Intl.DateTimeFormat {
  const formatter =
    formatters.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      second: '2-digit',
      hourCycle: 'h23',
      timeZoneName: 'short',
    });
  formatters.set(timeZone, formatter);
  return formatter;
}

/** Joins the parts itself, because Node and browsers disagree on the punctuation between them. */
export function formatTime(time: number | Date, zone: string, format: TimeFormat): string {
  const parts = formatterFor(zone).formatToParts(time);
  const { year, month, day, hour, minute, second, timeZoneName } = Object.fromEntries(
    parts.map((part) => [part.type, part.value]),
  );
  return {
    full: `${month} ${day}, ${year}, ${hour}:${minute}:${second} ${timeZoneName}`,
    short: `${month} ${day}, ${Number(year) === new Date().getFullYear() ? '' : `${year}, `}${hour}:${minute} ${timeZoneName}`,
    day: `${month} ${day}`,
    hour: `${hour}:${minute}`,
    clock: `${hour}:${minute}:${second} ${timeZoneName}`,
  }[format];
}

export function Time({ value, format = 'short' }: { value: number | Date | string; format?: TimeFormat }): ReactNode {
  const zone = useTimeZone();
  const date = new Date(value);
  // A transcript need not give a time, and its steps then count from zero.
  if (date.getUTCFullYear() === 1970) return <span>{format === 'clock' ? '' : 'Time not recorded'}</span>;
  return (
    <time
      dateTime={date.toISOString()}
      title={formatTime(date, zone, 'full')}
      className="whitespace-nowrap tabular-nums"
      suppressHydrationWarning
    >
      {formatTime(date, zone, format)}
    </time>
  );
}
