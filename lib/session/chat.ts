import { readsAsFailure } from './failure';
import type { ContextField, Decision, Gap, Plan, Session, Step } from './types';

const TRACE_ID = 'c'.repeat(32);
const DEFAULT_TIME = '2025-01-15T12:00:00Z';

type Unplaced<T = Step> = T extends Step ? Omit<T, 'id' | 'traceId' | 'spanId' | 'time'> : never;

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
const spanIdAt = (index: number): string => (index + 1).toString(16).padStart(16, '0');

/** A session under construction. */
class Draft {
  readonly steps: Step[] = [];
  readonly gaps: Gap[] = [];
  readonly offered = new Map<string, string>();
  systemStep?: string;
  private calls = 0;

  constructor(private readonly start: number) {}

  add(step: Unplaced): string {
    const index = this.steps.length;
    const id = `s${index}`;
    this.steps.push({ ...step, id, traceId: TRACE_ID, spanId: spanIdAt(index), time: this.start + index });
    return id;
  }

  write(step: Unplaced): string {
    this.add({ kind: 'model_call', systemStep: this.systemStep, toolSteps: [...this.offered.values()] });
    return this.add(step);
  }

  call(tool: string, args: unknown, text: string, failed: boolean): void {
    const callId = `call_${++this.calls}`;
    const callStep = this.write({ kind: 'tool_call', tool, callId, text: asText(args) });
    this.add({ kind: 'tool_result', tool, callId, callStep, failed, text });
  }
}

type Action = (draft: Draft) => unknown;

/** Builds a session for a rule example or a test. Each method returns a new chat, so a common opening can be shared. */
export class Chat {
  constructor(
    private readonly actions: readonly Action[] = [],
    private readonly time: string = DEFAULT_TIME,
  ) {}

  system(text: string): Chat {
    return this.with((draft) => {
      draft.systemStep = draft.add({ kind: 'system', text });
    });
  }

  user(text: string): Chat {
    return this.with((draft) => draft.add({ kind: 'user', text }));
  }

  offers(name: string, description: string, parameters?: unknown): Chat {
    const definition = { name, description, parameters };
    return this.with((draft) => draft.offered.set(name, draft.add({ kind: 'tool_description', definition })));
  }

  /** A field is in the prompt unless it says otherwise. */
  context(fields: (Omit<ContextField, 'inPrompt'> & { inPrompt?: boolean })[]): Chat {
    return this.with((draft) =>
      draft.add({ kind: 'context', fields: fields.map((field) => ({ inPrompt: true, ...field })) }),
    );
  }

  /** Arguments and a result that are not strings are written as JSON. Call ids run `call_1`, `call_2` and so on. */
  tool(name: string, args: unknown, result: unknown): Chat {
    return this.with((draft) => draft.call(name, args, asText(result), readsAsFailure(asText(result))));
  }

  toolFails(name: string, errorText: string, args: unknown = {}): Chat {
    return this.with((draft) => draft.call(name, args, errorText, true));
  }

  document(text: string): Chat {
    return this.with((draft) => draft.add({ kind: 'document', retriever: 'retriever', text }));
  }

  reply(text: string): Chat {
    return this.with((draft) => draft.write({ kind: 'reply', text }));
  }

  /** Each step is an action and its object, as in `read order`. */
  plan(...written: `${Plan['steps'][number]['action']} ${string}`[]): Chat {
    const steps = written.map((step) => {
      const [action, ...object] = step.split(' ');
      return { action: action as Plan['steps'][number]['action'], object: object.join(' ') };
    });
    return this.with((draft) => draft.add({ kind: 'plan', steps, cached: false, text: written.join('\n') }));
  }

  /** A decision about the latest call, result or reply. It is enforced unless it says otherwise. */
  guard(decision: Pick<Decision, 'stage' | 'outcome'> & Partial<Decision>): Chat {
    const kind = { call: 'tool_call', result: 'tool_result', reply: 'reply', match: undefined }[decision.stage];
    return this.with((draft) => {
      const about = draft.steps.findLast((step) => step.kind === kind);
      const tool = about && 'tool' in about ? about.tool : '';
      draft.add({ kind: 'guard', enforced: true, reasons: [], text: '', about: about?.id, tool, ...decision });
    });
  }

  gap(kind: Gap['kind']): Chat {
    return this.with((draft) => draft.gaps.push({ kind, traceId: TRACE_ID, spanId: spanIdAt(draft.steps.length) }));
  }

  /** When the session starts, wherever in the chain this stands. */
  at(isoTime: string): Chat {
    return new Chat(this.actions, isoTime);
  }

  session(): Session {
    const start = Date.parse(this.time);
    const draft = new Draft(start);
    for (const action of this.actions) action(draft);
    const { steps, gaps } = draft;
    const end = start + steps.length;
    return { id: 'example', agent: 'example', traceIds: [TRACE_ID], start, end, spanCount: steps.length, steps, gaps };
  }

  private with(action: Action): Chat {
    return new Chat([...this.actions, action], this.time);
  }
}

export function chat(): Chat {
  return new Chat();
}
