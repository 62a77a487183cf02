import { once } from 'node:events';
import type { AlertMessage } from '@/lib/alerts/message';
import type { Channel } from '@/lib/db/generated/client';
import { DeliveryFailure, toFailure } from './failure';
import { kindById } from './kinds/list';
import { openSettings } from './settings';

const TIMEOUT_MS = 15_000;

/** One try at sending. Gives the receiver's answer or the failure, within the time limit whatever the receiver does. */
export async function attempt(
  channel: Channel,
  message: AlertMessage,
  stopping?: AbortSignal,
): Promise<string | DeliveryFailure> {
  const settings = await openSettings(channel);
  const over = new AbortController();
  const abort = (): void => over.abort();
  const timer = setTimeout(abort, TIMEOUT_MS);
  stopping?.addEventListener('abort', abort);
  const tooLate = once(over.signal, 'abort').then(
    () => new DeliveryFailure(stopping?.aborted ? 'Interrupted by a restart' : 'No answer in time'),
  );
  try {
    return await Promise.race([tooLate, kindById(channel.kind).send(settings, message, over.signal)]);
  } catch (error) {
    return toFailure(error);
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener('abort', abort);
  }
}
