import { fieldValues } from '@/lib/sensitive/context-values';
import type { SourceIndex } from './source-index';
import type { Field } from './types';

const MAX_VALUES = 16;

/** Indexes declared context fields, by their markers and by the values that stand under their names in a prompt. */
export class ContextValues {
  private declared = new Map<string, { field: Field; terms: string }>();
  private indexed = new Set<string>();
  /** The system prompt in force and the latest user message. */
  private prompts = new Map<string, Field>();
  private isStale = false;

  constructor(private readonly index: SourceIndex) {}

  declare(fields: Field[]): void {
    for (const [at, field] of fields.entries()) {
      const known = this.declared.get(field.text);
      const terms = JSON.stringify(field.step.kind === 'context' && field.step.fields[at]);
      // Senders declare a field again for every model call. Only a change, as of its level, makes a new source.
      if (known?.terms !== terms) this.declared.set(field.text, { field, terms });
    }
    this.isStale = true;
  }

  notePrompt(field: Field): void {
    this.prompts.set(field.step.kind, field);
    this.isStale = true;
  }

  /** Call before a sink: a declaration may come before or after the prompt that it describes. */
  update(): void {
    if (!this.isStale || this.declared.size === 0) return;
    this.isStale = false;
    for (const [name, { field }] of this.declared) {
      this.add(field, `⟦context:${name}⟧`);
      for (const prompt of this.prompts.values()) {
        if (this.isNew(`${prompt.order} ${field.order} ${name}`))
          for (const { start, end } of fieldValues(name, prompt.text).slice(0, MAX_VALUES))
            this.add(field, prompt.text.slice(start, end));
      }
    }
  }

  /** Returns a function that takes back whatever happens from now on, for one use. */
  mark(): () => void {
    const [declared, prompts, indexed, isStale] = [
      new Map(this.declared),
      new Map(this.prompts),
      this.indexed.size,
      this.isStale,
    ];
    return () => {
      this.declared = declared;
      this.prompts = prompts;
      this.indexed = new Set([...this.indexed].slice(0, indexed));
      this.isStale = isStale;
    };
  }

  private add(field: Field, text: string): void {
    if (!this.isNew(`${field.order}${field.path}\n${text}`)) return;
    this.index.add(field, 'context', text, () => ({ start: 0, end: field.text.length }));
  }

  private isNew(key: string): boolean {
    return this.indexed.size < this.indexed.add(key).size;
  }
}
