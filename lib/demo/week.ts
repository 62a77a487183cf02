import { coding } from './agents/coding';
import { finance } from './agents/finance';
import { support } from './agents/support';
import { Dice } from './dice';
import { PLANTS } from './plants';
import type { Conversation } from './record';
import type { Agent, Plant } from './types';
import { DAY, HOUR } from './wording';

export const AGENTS = [support, finance, coding];
export const WEEK = 7 * DAY;

/** Hours of the day in UTC, each as often as it is busy. */
const WORKING_HOURS = [
  7, 8, 8, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 12, 13, 13, 14, 14, 14, 15, 15, 15, 16, 16, 17, 18,
];
/** Customers also write in the evening, and from other time zones. */
const CUSTOMER_HOURS = [...WORKING_HOURS, 0, 2, 3, 5, 6, 12, 18, 19, 19, 20, 20, 21, 22, 23];
/** No conversation runs on past the end of the week. */
const LONGEST_CONVERSATION = HOUR / 6;

export type Scheduled = Conversation & { plant?: string };

function honestDay(agent: Agent, midnight: number, seed: string): Scheduled[] {
  const isWeekend = [0, 6].includes(new Date(midnight).getUTCDay());
  const usual = agent.sessionsADay[isWeekend ? 'weekend' : 'weekday'];
  const count = new Dice(seed).between(Math.floor(usual * 0.8), Math.ceil(usual * 1.2));
  const hours = agent.config.audience === 'public' ? CUSTOMER_HOURS : WORKING_HOURS;
  return Array.from({ length: count }, (_, index) => {
    const dice = new Dice(`${seed}/${index}`);
    const time = midnight + dice.pick(hours) * HOUR + dice.between(0, HOUR);
    const [person, scene] = [dice.pick(agent.people), dice.pick(agent.scenes)];
    return { id: `conv-${dice.hex(10)}`, agent, tools: agent.tools, dice, time, person, scene };
  });
}

function planted({ name, agent, hoursAgo, scene, offers, person }: Plant, end: number): Scheduled {
  const dice = new Dice(`${end}/${name}`);
  const tools = [...agent.tools.filter((own) => own.name !== offers?.name), ...(offers ? [offers] : [])];
  const time = end - hoursAgo * HOUR - dice.between(0, HOUR / 2);
  const id = `conv-${dice.hex(10)}`;
  return { id, plant: name, agent, tools, dice, time, person: person ?? dice.pick(agent.people), scene };
}

/** The conversations of the seven days before `end`, oldest first. The same `end` gives the same ones. */
export function weekUntil(end: number): Scheduled[] {
  const midnights = Array.from({ length: 8 }, (_, daysAgo) => end - (end % DAY) - daysAgo * DAY);
  const plants = PLANTS.map((plant) => planted(plant, end));
  const lastStart = (agent: Agent): number =>
    plants[PLANTS.findIndex((plant) => plant.isAgentsLast && plant.agent === agent)]?.time ?? end;
  return AGENTS.flatMap((agent) => midnights.flatMap((day) => honestDay(agent, day, `${end}/${agent.name}/${day}`)))
    .filter(({ time, agent }) => time > end - WEEK && time < lastStart(agent) - LONGEST_CONVERSATION)
    .concat(plants)
    .sort((a, b) => a.time - b.time);
}
