import { textOfDefinition } from './packing';
import type { Step } from './types';

export function wholeText(step: Step): string {
  if (step.kind === 'tool_description') return textOfDefinition(step.definition);
  if (step.kind === 'context') return step.fields.map(({ name }) => name).join('\n');
  return step.kind === 'model_call' ? '' : step.text;
}
