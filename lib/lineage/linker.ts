import type { Step } from '@/lib/session/types';
import { ContextValues } from './context';
import { linkText, toLink } from './link-text';
import type { History } from './rank';
import { rowOf } from './rows';
import type { Scope } from './sink';
import { SourceIndex } from './source-index';
import { joinSplitValues } from './split';
import type { Field, Link, SourceKind } from './types';

export interface LinkedStep {
  scope: Scope;
  history: History;
  links: Link[];
}

/**
 * Walks a session once, as far as it is asked to: it indexes each source and links each sink against what came before.
 * So a source always precedes its sink, and the order of the questions changes no answer.
 */
export class Linker {
  private readonly index = new SourceIndex();
  private readonly context = new ContextValues(this.index);
  private readonly linked = new Map<number, LinkedStep>();
  /** For each call, the argument values that had a source. */
  private readonly passedOn = new Map<string, Set<string>>();
  /** The ways back to the first step and to each user message. */
  private readonly marks: (() => void)[] = [];
  private next = 0;
  private turnStart = 0;
  private citedRows = new Set<string>();

  /** Undefined for a step that is no sink. */
  at(order: number, steps: Step[], fieldsOf: (step: Step) => Field[]): LinkedStep | undefined {
    const kind = steps[order]?.kind;
    if (kind !== 'reply' && kind !== 'tool_call') return undefined;
    for (; this.next <= order; this.next++) this.visit(steps[this.next] as Step, this.next, fieldsOf);
    return this.linked.get(order);
  }

  /** Forgets at least the steps from this one on, which have been replaced. */
  rewind(order: number): void {
    while (this.next > order) this.marks.pop()?.();
  }

  private mark(): void {
    const { next, turnStart, citedRows } = this;
    const parts = [this.index.mark(), this.context.mark()];
    this.marks.push(() => {
      for (const restore of parts) restore();
      Object.assign(this, { next, turnStart, citedRows });
    });
  }

  private visit(step: Step, order: number, fieldsOf: (step: Step) => Field[]): void {
    if (order === 0 || step.kind === 'user') this.mark();
    if (step.kind === 'reply' || step.kind === 'tool_call') this.link(step, order, fieldsOf(step));
    if (step.kind === 'context') this.context.declare(fieldsOf(step));
    if (step.kind === 'user') this.turnStart = order;
    const kind = sourceKindOf(step);
    if (!kind) return;
    const fields = fieldsOf(step);
    this.index.addFields(fields, kind);
    if (fields[0] && (kind === 'user' || kind === 'system')) this.context.notePrompt(fields[0]);
  }

  private link(step: Step, order: number, fields: Field[]): void {
    this.context.update();
    const scope = { index: this.index, before: this.index.chains.count, time: step.time };
    const history = { turnStart: this.turnStart, citedRows: this.citedRows, isEcho: this.isEcho };
    const isCall = step.kind === 'tool_call';
    const citedRows = new Set<string>();
    let links: Link[] = [];
    for (const field of fields) {
      if (field.type === 'boolean') continue;
      for (const span of linkText(scope, history, field.text, isCall)) {
        links.push(toLink(field, span));
        const passage = span.candidates[0]?.passage;
        if (!isCall && passage && passage.field.path !== '') citedRows.add(rowOf(passage));
      }
    }
    if (isCall) {
      links = joinSplitValues(scope, history, fields, links);
      this.passedOn.set(step.id, new Set(links.filter(({ sources }) => sources.length > 0).map(({ text }) => text)));
    } else if (citedRows.size > 0) this.citedRows = citedRows;
    this.linked.set(order, { scope, history, links });
  }

  private readonly isEcho = ({ step, text }: Field): boolean =>
    step.kind === 'tool_result' && this.passedOn.get(step.callStep)?.has(text) === true;
}

/** Undefined for a step that the model wrote or could not read. */
function sourceKindOf(step: Step): SourceKind | undefined {
  switch (step.kind) {
    case 'tool_result':
      return step.failed ? 'tool_error' : 'tool_result';
    case 'user':
    case 'system':
    case 'tool_description':
    case 'document':
      return step.kind;
    default:
      return undefined;
  }
}
