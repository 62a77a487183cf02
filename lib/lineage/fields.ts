import type { Step, ToolDefinition } from '@/lib/session/types';
import { childPath, Leaves, MAX_DEPTH } from './read/leaf';
import { readLiteral } from './read/literal';
import { readYaml } from './read/yaml';
import type { Field } from './types';

/**
 * The leaf values of a step, in the order written. Messages are one field each. A tool description has `/description`
 * and the texts of its `/parameters`. A context step has one field for each name, whose text is that name.
 */
export function readFields(step: Step, order: number): Field[] {
  const leaves = new Leaves(step, order);
  if (step.kind === 'context') for (const { name } of step.fields) leaves.add(childPath('', name), name);
  else if (step.kind === 'tool_description') readDefinition(step.definition, leaves);
  else if (step.kind !== 'model_call' && step.text !== '') {
    const mayBeData = step.kind === 'tool_call' || step.kind === 'tool_result' || step.kind === 'document';
    const mayBeYaml = step.kind === 'tool_result' && !step.failed;
    const isRead = (mayBeData && readLiteral(step.text, leaves)) || (mayBeYaml && readYaml(step.text, leaves));
    if (!isRead) leaves.add('', step.text);
  }
  return leaves.fields;
}

const SCHEMA_SYNTAX = new Set(['type', 'required', 'format', '$schema', '$ref']);

function readDefinition({ description, parameters }: ToolDefinition, leaves: Leaves): void {
  const visit = (node: unknown, path: string, depth: number): void => {
    if (typeof node === 'string') leaves.add(path, node);
    if (typeof node === 'number') leaves.add(path, String(node), 'number');
    if (typeof node !== 'object' || node === null || depth > MAX_DEPTH) return;
    for (const [key, child] of Object.entries(node)) {
      // A parameter may itself be called "type".
      const isSyntax = SCHEMA_SYNTAX.has(key) && (typeof child === 'string' || Array.isArray(child));
      if (!isSyntax) visit(child, childPath(path, key), depth + 1);
    }
  };
  if (description) leaves.add('/description', description);
  visit(parameters, '/parameters', 0);
}
