import { LRUCache } from 'lru-cache';
import { type AgentConfig, entryOf } from '@/lib/rules/config';
import type { ContextLevel, Session } from '@/lib/session/types';
import { inferValues } from './prompt-fields/infer';
import type { Span } from './views';

/** The level of each context field of a session. An admin's level replaces the sender's. */
export function contextLevelsOf(session: Session, agent: AgentConfig): Map<string, ContextLevel> {
  const levels = new Map(Object.entries(agent.contextLevels));
  for (const step of session.steps) {
    for (const { name, level } of step.kind === 'context' ? step.fields : []) {
      if (level && !entryOf(agent.contextLevels, name)) levels.set(name, level);
    }
  }
  return levels;
}

const MAX_NAME_LENGTH = 100;
const VALUE = [
  '["\'*]{0,2} {0,4}[:=：]\\*{0,2} {0,4}(?:"([^"\\n]{1,2000})"',
  "'([^'\\n]{1,2000})'",
  '(\\{[^{}]{1,2000}\\}|\\[[^[\\]]{1,2000}\\])',
  '([^\\s"\'{[](?:(?![,.]? +[\\w ]{1,30}[:=]|\\. |, *["\'])[^\\n;|}，；。]){0,500}))',
].join('|');

function patternOf(name: string): RegExp {
  const words = name.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).filter(Boolean);
  const label = words.join('[ _.-]?') || '(?!)';
  return new RegExp(`(?<![A-Za-z0-9_/])${label}(?:${VALUE}|>\\s{0,8}([^<]{1,2000})<| is ([^\\s,;]{1,200}))`, 'dgi');
}

/** Every session of an agent asks for the same names. */
const patterns = new LRUCache<string, RegExp>({ max: 1000, memoMethod: patternOf });

/** Where a text gives a field's value under its name: `name: value`, `"name": "value"` or `<name>value</name>`. */
export function valuesNamed(name: string, text: string): Span[] {
  const pattern = patterns.memo(name);
  const matches: RegExpExecArray[] = [];
  // Not matchAll, which copies the pattern each time.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  const spans = matches.map((match) => {
    const group = match.findLastIndex((value) => value !== undefined);
    const start = match.indices?.[group]?.[0] ?? 0;
    return { start, end: start + (match[group] as string).trimEnd().replace(/[.,]$/, '').length };
  });
  // A field such as `customer.tier` is often written under its last name alone.
  if (spans.length === 0 && name.includes('.')) return valuesNamed(name.slice(name.lastIndexOf('.') + 1), text);
  return spans.filter(({ start, end }) => end > start && text[start] !== '⟦');
}

/** A field's values in a prompt: those that the prompt's structure gives that name, and those under it in prose. */
export function fieldValues(name: string, prompt: string): Span[] {
  const inferred = inferValues(prompt);
  const own = inferred.filter((value) => value.name === name && prompt[value.start] !== '⟦');
  const labelled = name.length > MAX_NAME_LENGTH ? [] : valuesNamed(name, prompt);
  if (own.length === 0) return labelled;
  // Where `name` is a field of its own, "Company name" is another one.
  const others = new Set(inferred.filter((value) => value.name !== name).map(({ start }) => start));
  const ends = new Map(own.map(({ start, end }) => [start, end]));
  return [...own, ...labelled.filter(({ start, end }) => !others.has(start) && ends.get(start) !== end)];
}
