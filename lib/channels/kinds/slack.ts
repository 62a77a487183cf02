import * as z from 'zod';
import { defineKind } from '@/lib/channels/define-kind';
import { postJson, urlSetting } from '@/lib/channels/post-json';
import { detailsOf, headlineOf, linkOf } from '@/lib/channels/wording';

/** Names come from traces, and in plain text they can neither mention anybody nor become a link. */
const plain = (text: string): object => ({ type: 'plain_text', text: text.slice(0, 2000), emoji: false });

export const slack = defineKind({
  id: 'slack',
  title: 'Slack',
  summary: 'A message in a channel, through an incoming webhook.',
  settings: z.strictObject({
    url: urlSetting.meta({
      title: 'Webhook URL',
      description: 'From Incoming Webhooks in your Slack app.',
      writeOnly: true,
    }),
  }),
  destination: ['url'],
  send({ url }, message, signal) {
    const headline = headlineOf(message);
    const blocks = [
      { type: 'section', text: { type: 'mrkdwn', text: `*<${linkOf(message)}|${headline}>*` } },
      { type: 'section', text: plain(message.alert.sentence) },
      { type: 'context', elements: detailsOf(message).map(plain) },
    ];
    return postJson(url, JSON.stringify({ text: headline, blocks, unfurl_links: false, unfurl_media: false }), signal);
  },
});
