import { expect, test } from 'vitest';
import { defaultConfig } from '@/lib/rules/config';
import { createMasker, maskPersonal } from '@/lib/sensitive/mask';
import { chat } from '@/lib/session/chat';

const shown = (marked) => marked.replace(/[«»]/g, '');
const hidden = (marked) => marked.replace(/«(.*?)»/g, (_, value) => '•'.repeat(value.length));

test.each([
  'Company account number: «7730-118264-05»',
  '{"accountNo":«31926819»,"order_number":"55512345"}',
  'Customer name: «Priya Raman»\nDOB: «04/11/1979»\nHome address: «9 Elm Street, Salem»',
  'My name is «Dana van Dijk» and my address is «48 Juniper Road». I was born on «3 May 1990».',
  '{"patient":{"name":"«Tomas Okafor»","address":{"line1":"«221 Birch Avenue»","city":"Denver"}}}',
  '{"name":"«José Álvarez»","items":[{"name":"Desk Lamp"}],"dob":"«19880412»"}',
  '我叫«王小明»，收货地址：«杭州市文三路138号»，银行账号«6217001210»',
  '{"hotels":[{"name":"Grand Plaza","address":"12 Main Street","stars":4}]}',
  '{"file_name":"Boarding Pass","full_name":"Acme/shop","customer_name":"Unknown","account":"Savings"}',
  'Your account is 120.50 in credit. Name: Aria. IP address: 10.0.0.7. 我叫了外卖，还没到',
])('%s', (marked) => {
  expect(maskPersonal(shown(marked))).toBe(hidden(marked));
});

const customer = { name: 'Dana Price', dob: '1984-03-17', address: '14 Alder Close, Otley' };
const mask = createMasker(chat().tool('get_customer', {}, { customer }).session(), defaultConfig);

test.each([
  'Hello «Dana», the price for Ms «PRICE» is 120.',
  'Sent to «dana price» at «14 Alder Close» in Otley.',
  'Born «March 17th, 1984», «17/03/1984», «1984年3月17日», and a member since March 17, 2020.',
])('a labelled value is hidden throughout its session: %s', (marked) => {
  expect(mask(shown(marked))).toBe(hidden(marked));
});
