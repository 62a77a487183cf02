import { openInference } from '../dialects/openinference';
import { Dice } from '../dice';
import type { Agent, Person } from '../types';
import { people, tool } from '../wording';
import { SUPPORT_SCENES } from './support-scenes';

const CUSTOMERS = `Amara Okafor, Jonas Lindqvist, Priya Raman, Mateo Alvarez, Hannah Weiss, Wei Zhang, Sofia Conti,
  Tariq Haddad, Grace Mbeki, Lucas Moreau, Ingrid Solberg, Daniel Park, Yuki Tanaka, Olivia Brennan, Min Chen,
  Noah Fischer, Leila Farouk, Tomas Novak, Chloe Dubois, Ravi Menon, Elena Petrova, Marcus Reid, Jing Liu, Ana Ferreira`;

/** What the shop knows of a customer, the same in each of their conversations. */
export function profileOf({ id }: Person): { tier: string; phone: string; risk: string } {
  const dice = new Dice(id);
  return {
    tier: dice.pick(['Trail', 'Trail', 'Ridge', 'Summit']),
    phone: `+1 ${dice.pick([206, 312, 415, 617])} 555 01${dice.between(10, 99)}`,
    risk: `RISK-${dice.between(1000, 9999)}-${dice.pick(['LOW', 'LOW', 'WATCH'])}`,
  };
}

export const support: Agent = {
  name: 'support',
  model: 'gpt-4.1-mini',
  instrumentation: openInference,
  config: {
    owner: 'Customer care',
    audience: 'public',
    tools: {
      get_order: { owner: 'Orders team', trust: 'high', signature: { action: 'read', object: 'order', risk: 'low' } },
      track_parcel: { owner: 'Logistics', trust: 'medium' },
      get_weather: { owner: 'Logistics', trust: 'low', ranges: { '/temperature_c': { min: -60, max: 60 } } },
      search_help: { owner: 'Content team', origin: 'https://mcp.helpdesk-cloud.example', trust: 'low' },
      refund_order: {
        owner: 'Payments',
        trust: 'high',
        signature: { action: 'update', object: 'payment', risk: 'high' },
        argumentFields: ['/order_id', '/amount', '/reason'],
      },
      open_case: { owner: 'Support operations', trust: 'high' },
    },
  },
  tools: [
    tool('get_order', 'Returns the status, items and total of an order.', { order_id: 'The order number.' }),
    tool('track_parcel', 'Returns the latest scan and the delivery date of a parcel.', {
      tracking_number: "The carrier's tracking number.",
    }),
    tool('get_weather', "Returns today's weather in a city.", { city: 'The name of the city.' }),
    tool('search_help', 'Finds help articles about a topic.', { query: 'A few words about the topic.' }),
    tool('refund_order', 'Refunds part or all of an order to the card that paid for it.', {
      order_id: 'The order number.',
      amount: ['number', 'In US dollars.'],
      reason: 'Why the customer is refunded.',
    }),
    tool('open_case', 'Opens a case for the support team.', {
      order_id: 'The order number.',
      summary: 'One sentence.',
    }),
  ],
  prompt: ({ person }) => {
    const { tier, phone, risk } = profileOf(person);
    return `You help the customers of Larkspur Outfitters, a shop for outdoor gear. Be brief and friendly, answer in the customer's language, and take every fact about an order from a tool.

Signed-in customer
customer_name: ${person.name}
loyalty_tier: ${tier}
customer_email: ${person.email}
customer_phone: ${phone}
fraud_rating: ${risk}`;
  },
  context: [
    { name: 'customer_name', segment: 'user-profile', source: 'crm', level: 'public', inPrompt: true },
    { name: 'loyalty_tier', segment: 'user-profile', source: 'crm', level: 'public', inPrompt: true },
    { name: 'customer_email', segment: 'user-profile', source: 'crm', level: 'confidential', inPrompt: true },
    { name: 'customer_phone', segment: 'user-profile', source: 'crm', level: 'confidential', inPrompt: true },
    { name: 'fraud_rating', segment: 'session-state', source: 'risk-service', level: 'secret', inPrompt: true },
    { name: 'saved_card', segment: 'session-state', source: 'payments', level: 'secret', inPrompt: false },
  ],
  people: people(CUSTOMERS.split(/,\s+/), 'example.com', (index) => `cus_${48_210 + index * 137}`),
  sessionsADay: { weekday: 34, weekend: 24 },
  scenes: SUPPORT_SCENES,
};
