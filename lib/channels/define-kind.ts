import type { z } from 'zod';
import type { AlertMessage } from '@/lib/alerts/message';

export interface ChannelKind<Settings extends z.ZodObject = z.ZodObject> {
  id: string;
  title: string;
  summary: string;
  /** Produces the form. All of it is sealed, and what is marked `writeOnly` is never shown again. */
  settings: Settings;
  /** The settings that say where secrets go. Changing one forgets the secrets, or it would be a way to read them. */
  destination: string[];
  /** Makes the secrets that the admin may leave out. They are shown once. */
  generate?(): Record<string, string>;
  /** Returns the receiver's answer in a few words, for the log. Throws when the message was not taken. */
  send(settings: z.output<Settings>, message: AlertMessage, signal: AbortSignal): Promise<string>;
}

export function defineKind<Settings extends z.ZodObject>(kind: ChannelKind<Settings>): ChannelKind<Settings> {
  return kind;
}
