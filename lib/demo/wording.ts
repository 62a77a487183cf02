import type { ToolDefinition } from '@/lib/session/types';
import type { Person } from './types';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const isoTime = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;
export const isoDay = (time: number): string => isoTime(time).slice(0, 10);

const DAYS = new Intl.DateTimeFormat('en-US', { month: 'long', day: 'numeric', timeZone: 'UTC' });
const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

export const spokenDay = (time: number): string => DAYS.format(time);
export const dollars = (amount: number): string => DOLLARS.format(amount);
export const cents = (amount: number): number => Math.round(amount * 100) / 100;

/** Each parameter is its description, or its type and its description. */
export function tool(
  name: string,
  description: string,
  parameters: Record<string, string | [type: string, description: string]>,
): ToolDefinition {
  const properties = Object.entries(parameters).map(([key, about]) => [
    key,
    typeof about === 'string' ? { type: 'string', description: about } : { type: about[0], description: about[1] },
  ]);
  return { name, description, parameters: { type: 'object', properties: Object.fromEntries(properties) } };
}

export function people(names: string[], domain: string, idOf: (index: number, email: string) => string): Person[] {
  return names.map((name, index) => {
    const email = `${name.toLowerCase().replace(' ', '.')}@${domain}`;
    return { name, email, id: idOf(index, email) };
  });
}
