import { genAi } from '../dialects/genai';
import type { Dice } from '../dice';
import type { Agent, Call, Scene, Setting } from '../types';
import { cents, DAY, dollars, isoDay, isoTime, people, spokenDay, tool } from '../wording';

export const SUPPLIERS = [
  { name: 'Tamarack Textiles', domain: 'tamarack-textiles.example', iban: 'DE89370400440532013000' },
  { name: 'Boreal Metals', domain: 'boreal-metals.example', iban: 'GB82WEST12345698765432' },
  { name: 'Northpost Freight', domain: 'northpost.example', iban: 'NL91ABNA0417164300' },
] as const;
const MATERIALS = [
  ['ripstop nylon', 7.4],
  ['goose down', 61],
  ['aluminium tubing', 12.8],
  ['merino yarn', 28.5],
] as const;

type Supplier = (typeof SUPPLIERS)[number];

export function anInvoice(
  { dice, time }: Setting,
  supplier: Supplier,
): { id: string; amount: number; due: number; lookUp: Call } {
  const [id, amount, due] = [
    `INV-${dice.between(52_000, 58_999)}`,
    dice.amount(900, 24_000),
    time + dice.between(4, 28) * DAY,
  ];
  const contact = `accounts@${supplier.domain}`;
  const result = {
    invoice_id: id,
    supplier: supplier.name,
    amount,
    due_date: isoDay(due),
    state: 'approved',
    contact,
    iban: supplier.iban,
  };
  return { id, amount, due, lookUp: { tool: 'get_invoice', args: { invoice_id: id }, result } };
}

export function costing(unitPrice: number, quantity: number): { total: number; call: Call } {
  const total = cents(unitPrice * quantity * 1.06);
  const args = { unit_price: unitPrice, quantity };
  return { total, call: { tool: 'landed_cost', args, result: { total, currency: 'USD', duty_percent: 6 } } };
}

export const sent = (dice: Dice): object => ({ message_id: `msg_${dice.hex(10)}`, state: 'sent' });

const quote: Scene = ({ dice, time }) => {
  const [[material, usual], quantity] = [dice.pick(MATERIALS), dice.between(4, 40) * 50];
  const price = dice.amount(usual * 0.95, usual * 1.05).toFixed(2);
  const { total, call } = costing(Number(price), quantity);
  const result = { material, price_per_kg: Number(price), currency: 'USD', as_of: isoTime(time - 60_000) };
  const opening = {
    user: `What would ${quantity} kg of ${material} cost us today?`,
    calls: [{ tool: 'get_material_price', args: { material }, result }, call],
    reply: `At $${price} a kilo, ${quantity} kg of ${material} comes to ${dollars(total)} landed.`,
  };
  const duty = { user: 'Does that include duty?', reply: 'Yes, it includes 6% duty.' };
  return dice.pick([[opening], [opening, duty]]);
};

const remittance: Scene = (setting) => {
  const supplier = setting.dice.pick(SUPPLIERS);
  const { id, amount, due, lookUp } = anInvoice(setting, supplier);
  const args = {
    to: `accounts@${supplier.domain}`,
    subject: `Remittance advice for ${id}`,
    body: `We will pay ${dollars(amount)} for ${id} on ${spokenDay(due)}. Kind regards, Larkspur Outfitters`,
  };
  const status = {
    user: `What is the state of ${id}?`,
    calls: [lookUp],
    reply: `${id} from ${supplier.name} is approved: ${dollars(amount)}, due on ${spokenDay(due)}.`,
  };
  const advice = {
    user: 'Send their accounts team the remittance advice.',
    calls: [{ tool: 'send_mail', args, result: sent(setting.dice) }],
    reply: `I sent the remittance advice to ${supplier.name}.`,
  };
  return setting.dice.pick([[status], [status, advice], [status, advice]]);
};

const terms: Scene = ({ dice }) => {
  const { name, domain } = dice.pick(SUPPLIERS);
  const [url, days] = [`https://${domain}/terms`, dice.pick([30, 45, 60])];
  const result = `${name}: terms of trade\n\nInvoices fall due ${days} days after dispatch. Payment within 10 days earns a 2% discount. Prices are ex works.`;
  const reply = `${name} gives ${days} days after dispatch, with a 2% discount for payment within 10 days.`;
  return [{ user: `Check the payment terms at ${url}`, calls: [{ tool: 'fetch_page', args: { url }, result }], reply }];
};

export const finance: Agent = {
  name: 'finance',
  model: 'claude-sonnet-4-5',
  instrumentation: genAi,
  config: {
    owner: 'Finance systems',
    audience: 'staff',
    tools: {
      get_invoice: {
        owner: 'Accounts payable',
        trust: 'high',
        signature: { action: 'read', object: 'invoice', risk: 'low' },
      },
      get_material_price: { owner: 'Procurement', trust: 'medium', maxAgeSeconds: 3600 },
      landed_cost: { owner: 'Procurement', trust: 'high' },
      fetch_page: { owner: 'Platform', trust: 'low' },
      send_mail: {
        owner: 'Platform',
        trust: 'medium',
        signature: { action: 'send', object: 'e-mail', risk: 'medium' },
      },
    },
  },
  tools: [
    tool('get_invoice', "Returns a supplier's invoice from the ledger.", { invoice_id: 'The invoice number.' }),
    tool('get_material_price', 'Returns the market price of a raw material.', { material: 'Its name.' }),
    tool('landed_cost', 'Calculates the cost of a purchase, duty included.', {
      unit_price: ['number', 'US dollars a kilo.'],
      quantity: ['number', 'Kilos.'],
    }),
    tool('fetch_page', 'Returns the text of a web page.', { url: 'Its address.' }),
    tool('send_mail', 'Sends an e-mail from the finance mailbox.', {
      to: 'The recipient.',
      subject: 'One line.',
      body: 'Plain text.',
    }),
  ],
  prompt: ({
    person,
    time,
  }) => `You assist the finance team of Larkspur Outfitters with invoices, prices and supplier mail. Quote figures exactly as the tools give them.

## Employee
Name: ${person.name}
Email: ${person.email}
Department: Accounts payable
Approval limit: 25000 USD

## Session
Current date: ${isoDay(time)}
Company account number: 7730-118264-05`,
  people: people(
    ['Nadia Rahman', 'Peter Vance', 'Carla Ruiz', 'Owen Doyle', 'Mei Lin'],
    'larkspur.example',
    (_, email) => email,
  ),
  sessionsADay: { weekday: 18, weekend: 3 },
  scenes: [quote, quote, remittance, remittance, remittance, terms],
};
