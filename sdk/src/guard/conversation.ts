import { createHmac, randomBytes } from 'node:crypto';
import { readFields } from '@/lib/lineage/fields';
import { createLineage } from '@/lib/lineage/lineage';
import type { Field } from '@/lib/lineage/types';
import type { RulesConfig } from '@/lib/rules/config';
import { createContext } from '@/lib/rules/context';
import type { RuleContext } from '@/lib/rules/define-rule';
import { SECRET_MARKER } from '@/lib/sensitive/credentials';
import { createRedactor, mayHoldCredential } from '@/lib/sensitive/redact';
import type { Session, Step } from '@/lib/session/types';
import type { Options } from '../types';

type Unplaced<T = Step> = T extends Step ? Omit<T, 'id' | 'traceId' | 'spanId' | 'time'> : never;

/** Checks read the whole conversation, so these bound their time as well as its memory. */
const MAX_STEPS = 400;
const MAX_CHARACTERS = 2_000_000;
const MAX_CREDENTIAL_TEXTS = 20;
const STANDING: Step['kind'][] = ['system', 'context', 'plan', 'user'];
const DIGEST_KEY = randomBytes(32);

const sizeOf = (step: Step): number => ('text' in step ? step.text.length : 0);

/** One session as the server would store it, which is what the checks read. Credentials stand as their markers. */
export class Conversation {
  steps: Step[] = [];
  readonly timesRun = new Map<string, number>();
  /** The texts so far of every context field that is not public, by its name. */
  readonly declaredValues = new Map<string, string[]>();
  /** The names of the confidential and secret ones, by text. */
  readonly hiddenNames = new Map<string, string>();
  private fields = new WeakMap<Step, Field[]>();
  private readonly secrets = new Map<string, string>();
  private credentialTexts: string[] = [];
  private count = 0;

  constructor(
    readonly id: string,
    private readonly options: Options,
  ) {}

  get size(): number {
    return this.steps.reduce((sum, step) => sum + sizeOf(step) + 200, 1000);
  }

  add<Given extends Unplaced>(given: Given): Given & Step {
    const id = `s${this.count++}`;
    const step = { ...given, id, traceId: '', spanId: id, time: Date.now() } as Given & Step;
    if ('text' in step) step.text = this.redact(step.text as string);
    this.steps.push(step);
    return step;
  }

  /** Judges a step that the model or the user may never see, and takes it back. Whatever `judge` adds goes too. */
  suppose<Given extends Unplaced, Verdict>(given: Given, judge: (step: Given & Step) => Verdict): Verdict {
    const { length } = this.steps;
    const { credentialTexts } = this;
    try {
      return judge(this.add(given));
    } finally {
      this.steps.length = length;
      this.credentialTexts = credentialTexts;
    }
  }

  /** Puts back the credentials whose markers a check let pass. */
  restore(text: string): string {
    return text.replace(SECRET_MARKER, (marker, _kind, digest) => this.secrets.get(digest) ?? marker);
  }

  session(): Session {
    const { id, steps, options } = this;
    const [start, end] = [steps[0]?.time ?? 0, steps.at(-1)?.time ?? 0];
    const { agent, environment } = options;
    return { id, agent, environment, traceIds: [], start, end, spanCount: steps.length, steps, gaps: [] };
  }

  context(config: RulesConfig): RuleContext {
    const session = this.session();
    const fieldsOf = (step: Step): Field[] => {
      if (!this.fields.has(step)) this.fields.set(step, readFields(step, context.orderOf(step)));
      return this.fields.get(step) as Field[];
    };
    const context = createContext(session, { ...createLineage(session), fieldsOf }, config);
    context.declaredValues = this.declaredValues;
    return context;
  }

  /** Forgets the oldest steps, but never the latest prompt, context, plan or question. */
  trim(): void {
    let [steps, characters] = [this.steps.length, this.steps.reduce((sum, step) => sum + sizeOf(step), 0)];
    if (steps <= MAX_STEPS && characters <= MAX_CHARACTERS) return;
    const standing = STANDING.map((kind) => this.steps.findLast((step) => step.kind === kind));
    this.steps = this.steps.filter((step) => {
      const hasRoom = steps <= MAX_STEPS * 0.75 && characters <= MAX_CHARACTERS;
      if (hasRoom || standing.includes(step)) return true;
      steps--;
      characters -= sizeOf(step);
      return false;
    });
    this.fields = new WeakMap();
  }

  /** A password that was labelled once is known wherever it stands later. */
  private redact(text: string): string {
    const mayHold = mayHoldCredential(text);
    if (!mayHold && this.credentialTexts.length === 0) return text;
    let isFound = false;
    const redacted = createRedactor([...this.credentialTexts, text], (secret) => {
      const digest = createHmac('sha256', DIGEST_KEY).update(secret).digest('hex').slice(0, 16);
      isFound = true;
      this.secrets.set(digest, secret);
      return digest;
    })(text);
    if (mayHold && isFound) this.credentialTexts = [...this.credentialTexts.slice(1 - MAX_CREDENTIAL_TEXTS), text];
    return redacted;
  }
}
