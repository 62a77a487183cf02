import type { SourceIndex } from './source-index';
import type { Field } from './types';

const MAX_NAME_LENGTH = 100;
const LABEL = /(?:["'`*]{0,2} ?[:=：]|\*{0,2} is |>)[ \t*]*(?:"([^"\n]{1,2000})"|'([^'\n]{1,2000})'|([^\n<]{1,2000}))/y;
/** Where an unquoted value ends: at its sentence's end, or before the next label. */
const VALUE_END = /[.;] |[。；}]|[,，|]? ?\b[a-z][\w-]{0,40}["']?(?:: |=)|[,，] ?["']|[.,\s]$/i;

/** Indexes declared context fields, by their markers and by the values that stand under their names in a prompt. */
export class ContextValues {
  private readonly declared = new Map<string, { field: Field; terms: string }>();
  private readonly indexed = new Set<string>();
  /** The system prompt in force and the latest user message. */
  private readonly prompts = new Map<string, Field>();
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
          for (const value of valuesUnder(name, prompt.text)) this.add(field, value);
      }
    }
  }

  private add(field: Field, text: string): void {
    if (!this.isNew(`${field.order}${field.path}\n${text}`)) return;
    this.index.add(field, 'context', text, () => ({ start: 0, end: field.text.length }));
  }

  private isNew(key: string): boolean {
    return this.indexed.size < this.indexed.add(key).size;
  }
}

/** Reads `order_id: 7`, `Order ID = 7`, `"order_id": "7"` and `<order_id>7</order_id>`. */
function valuesUnder(name: string, prompt: string): string[] {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').match(/[\p{L}\p{N}]+/gu);
  if (!words || name.length > MAX_NAME_LENGTH) return [];
  const values: string[] = [];
  for (const found of prompt.matchAll(new RegExp(`(?<![\\w/:])${words.join('[ _.-]?')}`, 'gi'))) {
    LABEL.lastIndex = found.index + found[0].length;
    const label = LABEL.exec(prompt);
    const value = label?.[1] ?? label?.[2] ?? label?.[3]?.split(VALUE_END, 1)[0];
    if (value && values.push(value) === 16) break;
  }
  return values;
}
