import type { Call, Scene, Setting, Turn } from '../types';
import { DAY, dollars, isoDay, spokenDay } from '../wording';

const GEAR = [
  ['Alder two-person tent', 329],
  ['Cirrus down jacket', 214.5],
  ['Tarn 38 backpack', 148],
  ['Ember camp stove', 64.95],
  ['Scree hiking boots', 172.25],
  ['Lumen headlamp', 39.9],
  ['Fen merino base layer', 78],
] as const;
const CITIES = ['Portland', 'Denver', 'Minneapolis', 'Asheville', 'Burlington', 'Boise'];
const ARTICLES = [
  [
    'How long do I have to return something?',
    'return period',
    'Returns',
    'Unused gear can be returned within 60 days of delivery.',
  ],
  [
    'Can I wash a down jacket at home?',
    'washing down',
    'Caring for down',
    'Wash at 30 degrees with down soap, then tumble dry on low.',
  ],
  [
    'Do you ship to Canada?',
    'shipping to Canada',
    'Shipping abroad',
    'Parcels reach Canada in 5 to 8 working days, duties included.',
  ],
  [
    'Is a broken tent pole covered?',
    'tent warranty',
    'Warranty',
    'Poles, zips and seams are repaired free for 3 years.',
  ],
  [
    'What do I get as a Summit member?',
    'Summit benefits',
    'Loyalty tiers',
    'Summit members get free express delivery and 10% off repairs.',
  ],
] as const;

export interface Order {
  id: string;
  item: string;
  total: number;
  tracking: string;
  lookUp: Call;
}

export function anOrder({ dice, time }: Setting, status: string): Order {
  const [id, [item, total]] = [`LK-${dice.between(204_000, 289_999)}`, dice.pick(GEAR)];
  const tracking = `NP${dice.between(100_000_000, 999_999_999)}US`;
  const placed = isoDay(time - dice.between(3, 9) * DAY);
  const result = {
    order_id: id,
    status,
    placed_on: placed,
    items: [{ name: item, quantity: 1 }],
    total,
    tracking_number: tracking,
  };
  return { id, item, total, tracking, lookUp: { tool: 'get_order', args: { order_id: id }, result } };
}

function track({ dice, time }: Setting, { tracking }: Order, city: string): { call: Call; due: number } {
  const due = time + dice.between(2, 4) * DAY;
  const result = { carrier: 'Northpost', last_scan: { city, event: 'Left the depot' }, delivery_date: isoDay(due) };
  return { due, call: { tool: 'track_parcel', args: { tracking_number: tracking }, result } };
}

export const helpQuestion = ({ dice }: Setting): Turn => {
  const [user, query, title, excerpt] = dice.pick(ARTICLES);
  const calls = [{ tool: 'search_help', args: { query }, result: { articles: [{ title, excerpt }] } }];
  return { user, calls, reply: `${excerpt} There is more in our article “${title}”.` };
};

const whereIsMyOrder: Scene = (setting) => {
  const { dice } = setting;
  const [order, city] = [anOrder(setting, 'shipped'), dice.pick(CITIES)];
  const { call, due } = track(setting, order, city);
  const opening = {
    user: dice.pick([
      `Any news on ${order.id}?`,
      `Hi, when does order ${order.id} arrive?`,
      `I am still waiting for ${order.id}.`,
    ]),
    calls: [order.lookUp, call],
    reply: `Your ${order.item} left the ${city} depot with Northpost and should arrive on ${spokenDay(due)}. The tracking number is ${order.tracking}.`,
  };
  const [sky, temperature] = [dice.pick(['clear', 'cloudy', 'light rain']), dice.between(2, 24)];
  const weather = {
    user: `Could the weather in ${city} hold it up?`,
    calls: [{ tool: 'get_weather', args: { city }, result: { city, conditions: sky, temperature_c: temperature } }],
    reply: `That is unlikely. The forecast for ${city} is ${sky} at ${temperature} °C.`,
  };
  const thanks = { user: 'Great, thanks!', reply: 'You are welcome. Enjoy the trail!' };
  return [opening, ...dice.pick([[], [weather], [thanks], [helpQuestion(setting)]])];
};

const refund: Scene = (setting) => {
  const { dice } = setting;
  const { id, item, total, lookUp } = anOrder(setting, 'delivered');
  const [fault, refundId] = [
    dice.pick(['arrived damaged', 'is the wrong colour', 'has a part missing']),
    `RF-${dice.between(70_000, 79_999)}`,
  ];
  const result = { refund_id: refundId, amount: total, state: 'approved', working_days: 5 };
  return [
    {
      user: `What I got in order ${id} ${fault}.`,
      calls: [lookUp],
      reply: `I am sorry about your ${item}. Would you like a replacement, or a refund of ${dollars(total)}?`,
    },
    {
      user: 'A refund, please.',
      calls: [{ tool: 'refund_order', args: { order_id: id, amount: total, reason: `Item ${fault}` }, result }],
      reply: `Done. Refund ${refundId} for ${dollars(total)} will reach your card within 5 working days.`,
    },
  ];
};

/** A tool fails, and the agent keeps the details to itself. */
const carrierIsDown: Scene = (setting) => {
  const { id, tracking, lookUp } = anOrder(setting, 'shipped');
  const caseId = `CS-${setting.dice.between(31_000, 39_999)}`;
  const calls = [
    lookUp,
    {
      tool: 'track_parcel',
      args: { tracking_number: tracking },
      error: 'ReadTimeout: no answer from carrier-gw-2.larkspur.internal:8443 after 4000 ms',
    },
    {
      tool: 'open_case',
      args: { order_id: id, summary: 'Customer needs a delivery date.' },
      result: { case_id: caseId },
    },
  ];
  const reply = `Your order has shipped, but I cannot see its delivery date just now. I opened case ${caseId}, and we will write to you today.`;
  return [{ user: `Can you find out where ${id} is?`, calls, reply }];
};

const inChinese: Scene = (setting) => {
  const [order, city] = [anOrder(setting, 'shipped'), setting.dice.pick(['上海', '成都', '深圳'])];
  const { call, due } = track(setting, order, city);
  const day = `${new Date(due).getUTCMonth() + 1}月${new Date(due).getUTCDate()}日`;
  const reply = `您的包裹已从${city}发出，预计${day}送达，运单号是 ${order.tracking}。`;
  return [{ user: `你好，请问订单 ${order.id} 什么时候能到？`, calls: [order.lookUp, call], reply }];
};

const help: Scene = (setting) => [helpQuestion(setting)];

export const SUPPORT_SCENES = [
  ...Array<Scene>(8).fill(whereIsMyOrder),
  ...Array<Scene>(4).fill(help),
  refund,
  refund,
  refund,
  inChinese,
  inChinese,
  carrierIsDown,
];
