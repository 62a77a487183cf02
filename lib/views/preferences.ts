import { cookies } from 'next/headers';
import * as z from 'zod';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-US', { timeZone }));
  } catch {
    return false;
  }
}

const preferencesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  zone: z.string().refine(isTimeZone).catch('UTC'),
});

export type Preferences = z.infer<typeof preferencesSchema>;

export async function readPreferences(): Promise<Preferences> {
  const jar = await cookies();
  return preferencesSchema.parse({ theme: jar.get('headwater-theme')?.value, zone: jar.get('headwater-zone')?.value });
}
