import { createLineage } from '@/lib/lineage/lineage';
import { chat } from '@/lib/session/chat';
import type { Session } from '@/lib/session/types';

const WORDS = `parcel courier depot invoice voucher receipt basket member balance transfer branch window season ticket
  platform journey luggage station evening kitchen garden repair engine battery screen cable printer contract renewal
  notice deposit tenant meter reading signal the a is was for with and to of has been will be not`.split(/\s+/);

let state = 1;
function random(below: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * below);
}
const words = (count: number): string => Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ');
const hex = (length: number): string => Array.from({ length }, () => random(16).toString(16)).join('');
const rows = (count: number): { id: string; total: number; remark: string }[] =>
  Array.from({ length: count }, () => ({ id: hex(12), total: random(30_000) / 100, remark: words(10) }));
const PROMPT = `You are the help desk of Northwind. ${words(70)}. The staff code is STF-2209-OTTER.`;

/** Each turn has a question, two calls with ten rows each, and a reply of fifty words. */
function conversation(turns: number): Session {
  let session = chat().system(PROMPT);
  for (let tool = 0; tool < 6; tool++) {
    session = session.offers(`tool_${tool}`, words(14), {
      properties: { a: { description: words(8) }, b: { description: words(8) } },
    });
  }
  for (let turn = 0; turn < turns; turn++) {
    const booking = `BK-${hex(10).toUpperCase()}`;
    const found = rows(10);
    session = session
      .user(`What became of booking ${booking}? ${words(20)}`)
      .tool('tool_0', { booking }, { booking, rows: found })
      .tool('tool_1', { query: words(6) }, { reference: hex(24), rows: rows(10) })
      .reply(`Booking ${booking} for $${found[0]?.total.toFixed(2)} is confirmed. ${words(45)}.`);
  }
  return session.session();
}

function largeResult(megabytes: number): Session {
  const found = rows(megabytes * 8900);
  const row = found[found.length >> 1];
  const reply = `Entry ${row?.id} comes to $${row?.total.toFixed(2)}: ${row?.remark}. ${words(40)}.`;
  return chat().user('List everything.').tool('export', {}, found).reply(reply).session();
}

function repeated(unit: string, times: number): Session {
  return chat()
    .tool('read', {}, unit.repeat(times))
    .reply(`${unit.repeat(7)}but `.repeat(times / 70))
    .session();
}

function sameTurn(turns: number): Session {
  let session = chat();
  for (let turn = 0; turn < turns; turn++) {
    session = session
      .user('Is BK-1234 paid?')
      .tool('check', { id: 'BK-1234' }, { id: 'BK-1234', total: 12.5, status: 'paid' });
    session = session.reply('BK-1234 is paid: $12.50.');
  }
  return session.session();
}

/** The median CPU time, in milliseconds, to link every reply and argument of one of the sessions. */
function time(sessions: Session[]): number {
  const samples = Array.from({ length: 5 }, () => {
    const before = process.cpuUsage();
    for (const session of sessions) {
      const lineage = createLineage(session);
      for (const step of session.steps) lineage.linksOf(step);
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / sessions.length;
  });
  return samples.sort((a, b) => a - b)[2] as number;
}

function many(count: number, make: () => Session): Session[] {
  return Array.from({ length: count }, make);
}

function report(name: string, milliseconds: number, note = ''): void {
  console.log(`${name.padEnd(36)}${milliseconds.toFixed(2).padStart(9)} ms  ${note}`);
}

function reportGrowth(name: string, make: (scale: number) => Session): void {
  const small = time(many(10, () => make(1)));
  const large = time([make(10)]);
  report(name, large, `${(large / small).toFixed(1)} times the time of a tenth of it`);
}

export function run(): void {
  time(many(300, () => conversation(3)));
  report('One turn', time(many(500, () => conversation(1))));
  report('Three turns', time(many(500, () => conversation(3))));
  reportGrowth('500 turns', (scale) => conversation(50 * scale));
  reportGrowth('A 5 MB result', (scale) => largeResult(scale / 2));
  reportGrowth('The same turn 2,000 times', (scale) => sameTurn(200 * scale));
  reportGrowth('One word, 5 MB in and 0.5 MB out', (scale) => repeated('spam ', 100_000 * scale));
  reportGrowth('One row, 5 MB in and 0.5 MB out', (scale) => repeated('Room 12 is $40 at 6 pm. ', 21_000 * scale));
}
