import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Conversation } from './guard/conversation';
import { guardReply } from './guard/reply';
import { messageOf } from './guard/result';
import { type Chunks, guardStream } from './guard/stream';
import { createPlanner } from './plan/planner';
import type { Planner, PlannerOptions } from './plan/types';
import { PolicySource } from './policy-source';
import { DeclaredValues } from './record/declared-values';
import { Recorder } from './record/recorder';
import { Scrubber } from './record/scrub-records';
import { type Exporter, wrapExporter } from './record/wrap-exporter';
import type { Runtime } from './runtime';
import { createTool, offerTools } from './tool';
import { OpenTurn } from './turn';
import type { Fields, Mode, Options, Tool, ToolSpec, Turn, TurnOptions } from './types';

export interface Headwater {
  readonly mode: Mode;
  /** Records one question and its answer. Resolves to the reply that the user may see. */
  turn<Declared extends Fields>(
    options: TurnOptions<Declared>,
    answer: (turn: Turn<Declared>) => string | PromiseLike<string>,
  ): Promise<string>;
  /** The same for a streamed reply. */
  stream<Declared extends Fields>(
    options: TurnOptions<Declared>,
    answer: (turn: Turn<Declared>) => Chunks | PromiseLike<Chunks>,
  ): AsyncGenerator<string>;
  /** Puts a function under the guard. It finds the turn that calls it by itself. */
  tool<Args = Record<string, unknown>, Filled extends string = never>(
    spec: ToolSpec<Args, Filled>,
    run: (args: Args & Record<Filled, unknown>) => unknown,
  ): Tool;
  /** Records these tools' definitions, and resolves to the tools that the model may be shown. */
  offer<Offered extends Tool>(tools: Offered[]): Promise<Offered[]>;
  planner(options: PlannerOptions): Planner;
  /** Wraps an exporter of spans or of log records, so that declared values leave only as their markers. */
  exporter<Item>(exporter: Exporter<Item>): Required<Exporter<Item>>;
  /** Sends what is recorded so far. Never rejects. */
  flush(): Promise<void>;
  /** Flushes, and stops asking for the policy. Never rejects. */
  shutdown(): Promise<void>;
}

const REMEMBERED = { max: 10_000, maxSize: 64_000_000, ttl: 24 * 3_600_000 };

function reporter({ onError }: Options): Runtime['report'] {
  const warned = new Set<string>();
  return (problem, cause) => {
    const error = new Error(`${problem}: ${messageOf(cause)}`, { cause });
    try {
      if (onError) onError(error);
      else if (warned.size < warned.add(problem).size) process.emitWarning(error.message, 'Headwater');
    } catch {
      // There is nobody left to tell.
    }
  };
}

function withDefaults(given: Options): Options & { mode: Mode } {
  const { env } = process;
  const { agent, mode = 'enforce', url = env.HEADWATER_URL || 'http://127.0.0.1:4318' } = given;
  if (typeof agent !== 'string' || !agent) throw new TypeError('Name the agent.');
  if (mode !== 'enforce' && mode !== 'observe') throw new TypeError('The mode is enforce or observe.');
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new TypeError('The url must start with http:// or https://.');
  const { ingestKey = env.HEADWATER_INGEST_KEY, policyKey = env.HEADWATER_POLICY_KEY } = given;
  return { ...given, mode, url: url.replace(/\/+$/, ''), ingestKey, policyKey };
}

/** Make one for the process. Throws if the options or the policy file are not valid. */
export function createHeadwater(given: Options): Headwater {
  const options = withDefaults(given);
  const report = reporter(options);
  const declared = new DeclaredValues();
  // With the key, every process gives an id the same pseudonym.
  const idKey = options.ingestKey || randomUUID();
  const scrubber = (): Scrubber => new Scrubber(declared, idKey);
  const policy = new PolicySource(options, report);
  const recorder = new Recorder(options, scrubber, report);
  const runtime: Runtime = {
    options,
    enforced: options.mode === 'enforce',
    policy,
    recorder,
    declared,
    conversations: new LRUCache<string, Conversation>({ ...REMEMBERED, sizeCalculation: ({ size }) => size }),
    recentCalls: new Map(),
    report,
  };
  const flush = (): Promise<void> => recorder.flush();
  // The batch timer does not keep a process alive, so a short script would end with its spans unsent.
  process.once('beforeExit', flush);
  const open = async (turn: unknown): Promise<OpenTurn> => {
    await policy.ready();
    return new OpenTurn(runtime, turn as TurnOptions);
  };

  return {
    mode: options.mode,
    async turn(turnOptions, answer) {
      const turn = await open(turnOptions);
      return guardReply(turn, () => answer(turn as never));
    },
    async *stream(turnOptions, answer) {
      const turn = await open(turnOptions);
      yield* guardStream(turn, () => answer(turn as never));
    },
    tool: (spec, run) => createTool(runtime, spec, run),
    offer: (tools) => offerTools(runtime, tools),
    planner: (plannerOptions) => createPlanner(runtime, plannerOptions),
    exporter: (exporter) => wrapExporter(exporter, scrubber, report),
    flush,
    shutdown() {
      process.off('beforeExit', flush);
      policy.stop();
      return recorder.shutdown();
    },
  };
}
