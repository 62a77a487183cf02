import { once } from 'node:events';

export { visible } from '@/lib/sensitive/visible';

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Waits for a slow reader, so that output does not pile up in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`) && process.stdout.writable)
    await once(process.stdout, 'drain').catch(() => {});
}
