import { RE2JS } from 're2js';
import { perObject } from '@/lib/collections';
import type { RulesConfig } from '@/lib/rules/config';
import type { Found } from './personal';

type Patterns = RulesConfig['patterns'];

const compiled = perObject((patterns: Patterns) => patterns.map(({ pattern }) => compilePattern(pattern)));

/** Throws when the pattern is not valid RE2, which cannot backtrack, so no pattern can stall analysis. */
export function compilePattern(pattern: string): RE2JS {
  return RE2JS.compile(pattern);
}

/** Matches of the patterns that an admin wrote. A match's kind is its pattern's name. */
export function findByPatterns(text: string, patterns: Patterns): Found[] {
  const expressions = compiled(patterns);
  const found: Found[] = [];
  for (const [index, { name }] of patterns.entries()) {
    const matcher = (expressions[index] as RE2JS).matcher(text);
    while (matcher.find()) {
      if (matcher.end() > matcher.start()) found.push({ kind: name, start: matcher.start(), end: matcher.end() });
    }
  }
  return found;
}
