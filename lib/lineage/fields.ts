import type { Step, ToolDefinition } from '@/lib/session/types';
import { childPath, type Leaf, MAX_DEPTH } from './read/leaf';
import { readLiteral } from './read/literal';
import { readYaml } from './read/yaml';
import type { Field } from './types';

/**
 * The leaf values of a step, in the order written. Messages are one field each. A tool description has `/description`
 * and the texts of its `/parameters`. A context step has one field for each name, whose text is that name.
 */
export function readFields(step: Step, order: number): Field[] {
  return leavesOf(step).map(({ path, text, type, isKey }) =>
    isKey ? { step, order, path, text, type, isKey } : { step, order, path, text, type },
  );
}

function leavesOf(step: Step): Leaf[] {
  switch (step.kind) {
    case 'model_call':
      return [];
    case 'context':
      return step.fields.map(({ name }) => ({ path: childPath('', name), text: name, type: 'string' }));
    case 'tool_description':
      return definitionLeaves(step.definition);
    case 'tool_call':
    case 'tool_result':
    case 'document': {
      const leaves: Leaf[] = [];
      const mayBeYaml = step.kind === 'tool_result' && !step.failed;
      const isStructured = readLiteral(step.text, leaves) || (mayBeYaml && readYaml(step.text, leaves));
      return isStructured ? leaves : plainText(step.text);
    }
    default:
      return plainText(step.text);
  }
}

function plainText(text: string): Leaf[] {
  return text === '' ? [] : [{ path: '', text, type: 'string' }];
}

const SCHEMA_SYNTAX = new Set(['type', 'required', 'format', '$schema', '$ref']);

function definitionLeaves({ description, parameters }: ToolDefinition): Leaf[] {
  const leaves: Leaf[] = description ? [{ path: '/description', text: description, type: 'string' }] : [];
  const visit = (node: unknown, path: string, depth: number): void => {
    if (typeof node === 'string') leaves.push({ path, text: node, type: 'string' });
    if (typeof node === 'number') leaves.push({ path, text: String(node), type: 'number' });
    if (typeof node !== 'object' || node === null || depth > MAX_DEPTH) return;
    for (const [key, child] of Object.entries(node)) {
      // A parameter may itself be called "type".
      const isSyntax = SCHEMA_SYNTAX.has(key) && (typeof child === 'string' || Array.isArray(child));
      if (!isSyntax) visit(child, childPath(path, key), depth + 1);
    }
  };
  visit(parameters, '/parameters', 0);
  return leaves;
}
