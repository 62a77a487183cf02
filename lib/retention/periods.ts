import * as z from 'zod';

const LONGEST_DAYS = 3650;

export interface Periods {
  contentHours: number;
  recordDays: number;
}

export const DEFAULT_PERIODS: Periods = { contentHours: 30 * 24, recordDays: 400 };

const whole = (unit: string, most: number): z.ZodInt =>
  z
    .int(`Give a whole number of ${unit}s.`)
    .min(1, `Keep it for at least one ${unit}.`)
    .max(most, 'Use at most ten years.');

export const periodsSchema = z
  .strictObject({
    contentHours: whole('hour', LONGEST_DAYS * 24).describe('For messages, arguments, results and raw spans'),
    recordDays: whole('day', LONGEST_DAYS).describe('For names, flows, findings, digests and the access log'),
  })
  .refine(({ contentHours, recordDays }) => contentHours <= recordDays * 24, {
    path: ['recordDays'],
    error: 'Records must be kept at least as long as content.',
  });

export function describeHours(hours: number): string {
  const [count, unit] = hours % 24 === 0 ? [hours / 24, 'day'] : [hours, 'hour'];
  return `${count.toLocaleString('en')} ${unit}${count === 1 ? '' : 's'}`;
}

export const describePeriods = ({ contentHours, recordDays }: Periods): string =>
  `content ${describeHours(contentHours)}, records ${describeHours(recordDays * 24)}`;
