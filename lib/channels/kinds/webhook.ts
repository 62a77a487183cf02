import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import * as z from 'zod';
import type { AlertMessage } from '@/lib/alerts/message';
import { defineKind } from '@/lib/channels/define-kind';
import { toOcsf } from '@/lib/channels/ocsf';
import { postJson, urlSetting } from '@/lib/channels/post-json';
import { linkOf } from '@/lib/channels/wording';

function toPayload(message: AlertMessage): object {
  const { event, time, project, actor, alert } = message;
  return { type: `alert.${event}`, timestamp: time, data: { ...alert, project, actor, url: linkOf(message) } };
}

export const webhook = defineKind({
  id: 'webhook',
  title: 'Webhook',
  summary: 'Signed JSON or OCSF, for a script or a SIEM.',
  settings: z.strictObject({
    url: urlSetting.meta({ title: 'URL', writeOnly: true }),
    format: z.enum(['JSON', 'OCSF']).default('JSON'),
    secret: z
      .string()
      .trim()
      .regex(
        /^whsec_(?:[A-Za-z0-9+/]{4}){8,21}(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?$/,
        'Give whsec_ and 24 to 64 bytes in base64.',
      )
      .optional()
      .meta({
        title: 'Signing secret',
        description: 'Leave it empty to have one made.',
        writeOnly: true,
        format: 'password',
      }),
    authorization: z
      .string()
      .trim()
      .regex(/^[ -~]{1,2000}$/, 'Use printable ASCII on one line.')
      .optional()
      .meta({
        title: 'Authorization header',
        description: 'If the receiver asks for one.',
        writeOnly: true,
        format: 'password',
      }),
  }),
  destination: ['url'],
  generate: () => ({ secret: `whsec_${randomBytes(32).toString('base64')}` }),
  send({ url, format, secret = '', authorization }, message, signal) {
    const body = JSON.stringify(format === 'OCSF' ? toOcsf(message) : toPayload(message));
    const now = new Date();
    return postJson(url, body, signal, {
      ...(authorization && { authorization }),
      'webhook-id': message.id,
      'webhook-timestamp': Math.floor(now.getTime() / 1000),
      'webhook-signature': new Webhook(secret).sign(message.id, now, body),
    });
  },
});
