import * as z from 'zod';
import { isClosing } from '@/lib/alerts/message';
import { defineKind } from '@/lib/channels/define-kind';
import { postJson, urlSetting } from '@/lib/channels/post-json';
import { headlineOf, linkOf } from '@/lib/channels/wording';

const SEVERITIES = { low: 'info', medium: 'warning', high: 'error', critical: 'critical' };
const MAX_SUMMARY = 1024;

export const pagerDuty = defineKind({
  id: 'pagerduty',
  title: 'PagerDuty',
  summary: 'Triggers an incident, and resolves it with the alert.',
  settings: z.strictObject({
    routingKey: z
      .string()
      .trim()
      .regex(/^\w{32}$/, 'An integration key has 32 letters and digits.')
      .meta({
        title: 'Integration key',
        description: 'Of an Events API v2 integration.',
        writeOnly: true,
        format: 'password',
      }),
    url: urlSetting
      .default('https://events.pagerduty.com/v2/enqueue')
      .meta({ title: 'Events URL', description: 'Only for another region or a proxy.', writeOnly: true }),
  }),
  destination: ['url'],
  async send({ routingKey, url }, message, signal) {
    const { alert } = message;
    const post = (event: object): Promise<string> =>
      postJson(url, JSON.stringify({ routing_key: routingKey, dedup_key: `headwater-${alert.id}`, ...event }), signal);
    if (isClosing(message)) return post({ event_action: 'resolve' });
    const answer = await post({
      event_action: 'trigger',
      client: 'Headwater',
      client_url: linkOf(message),
      links: [{ href: linkOf(message), text: 'Open the alert' }],
      payload: {
        summary: `${headlineOf(message)}. ${alert.sentence}`.slice(0, MAX_SUMMARY),
        timestamp: message.time,
        severity: SEVERITIES[alert.severity],
        source: alert.agent || 'headwater',
        component: alert.tool || undefined,
        group: message.project,
        class: alert.rule,
        custom_details: alert,
      },
    });
    // No alert stands behind a test, so nothing else would ever resolve it.
    return message.event === 'test' ? post({ event_action: 'resolve' }) : answer;
  },
});
