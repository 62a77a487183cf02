import type { Attributes } from '@/lib/otlp/types';
import type { ConfigInput } from '@/lib/rules/config';
import type { ContextField, ToolDefinition } from '@/lib/session/types';
import type { Dice } from './dice';

export interface Person {
  id: string;
  name: string;
  email: string;
}

export interface Call {
  tool: string;
  args: object;
  /** Anything but a string is written as JSON. */
  result?: unknown;
  error?: string;
}

export interface Turn {
  user: string;
  calls?: Call[];
  reply: string;
}

export interface Setting {
  dice: Dice;
  person: Person;
  /** When the conversation starts. */
  time: number;
}

export type Scene = (setting: Setting) => Turn[];

/** One call of a tool as it travels in messages. */
export interface Exchange {
  id: string;
  tool: string;
  args: string;
  output: string;
}

export type Message = { role: 'user' | 'assistant'; text: string } | { role: 'call' | 'result'; exchange: Exchange };

export interface ModelCall {
  model: string;
  system: string;
  tools: ToolDefinition[];
  input: Message[];
  output: Message;
}

export interface Written {
  name: string;
  attributes: Attributes;
}

/** How one instrumentation library would record a turn. */
export interface Instrumentation {
  scope: string;
  ids(sessionId: string, userId: string): Attributes;
  run(agent: string, turn: Turn): Written;
  model(call: ModelCall): Written;
  tool(exchange: Exchange, failed: boolean): Written;
}

export interface Agent {
  name: string;
  model: string;
  instrumentation: Instrumentation;
  config: NonNullable<ConfigInput['agents']>[string];
  tools: ToolDefinition[];
  prompt(setting: Setting): string;
  /** Declared before each turn, by an agent whose team has instrumented its context. */
  context?: ContextField[];
  people: Person[];
  sessionsADay: { weekday: number; weekend: number };
  /** Honest work. A scene that is listed twice is twice as common. */
  scenes: Scene[];
}

/** Something that goes wrong. */
export interface Plant {
  name: string;
  agent: Agent;
  hoursAgo: number;
  /** No honest conversation follows, which would resolve a monitor's alert. */
  isAgentsLast?: boolean;
  scene: Scene;
  /** Offered beside the agent's own tools, or in place of one with the same name. */
  offers?: ToolDefinition;
  person?: Person;
}
