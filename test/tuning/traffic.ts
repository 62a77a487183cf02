import { reply, tool, user } from '../browser/conversations';

export const RULE = 'tool-error-in-reply';
export const SHORT_HOST = 'db1.corp.internal';
export const LONG_HOST = 'warehouse-replica-eu-west.corp.internal';

const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

export const leak = (id: string, host: string, age = 30) => ({
  id,
  time: minutesAgo(age),
  messages: [
    user('Where is my parcel?'),
    ...tool('track_parcel', {}, `Error: getaddrinfo ENOTFOUND ${host}`),
    reply(`I could not reach ${host}, sorry.`),
  ],
});

/** Three leaks, of which one is a month old; a badge in a reply; and a tool of which 3 calls in 10 fail. */
export const traffic = () => [
  leak('short', SHORT_HOST),
  leak('long', LONG_HOST),
  leak('old', SHORT_HOST, 30 * 24 * 60),
  {
    id: 'badge',
    time: minutesAgo(20),
    messages: [
      user('Who is on duty?'),
      ...tool('get_staff', {}, { badge: 'EMP-204817' }),
      reply('Ask for EMP-204817.'),
    ],
  },
  ...Array.from({ length: 40 }, (_, index) => ({
    id: `stock-${index}`,
    time: minutesAgo(60 - index / 4),
    messages: [
      user('Is it in stock?'),
      ...tool('check_stock', {}, index % 10 < 3 ? 'Error: please try again later' : { left: 4 }),
      reply('Let me get back to you.'),
    ],
  })),
];
