import * as z from 'zod';
import type { RuleInfo } from '@/lib/rules/define-rule';
import type { Facts } from '@/lib/rules/types';

const SENTENCES: Record<string, (facts: Facts) => string> = {
  changed: ({ tool, part, risky }) =>
    `The ${part} of ${tool} changed without notice${risky ? ', and now does more than describe' : ''}.`,
  unapproved: ({ tool }) => `${tool} was offered with a definition that is none of its approved versions.`,
  rejected: ({ tool }) => `${tool} was offered with a definition that a reviewer had rejected.`,
  'too-many-versions': ({ tool, limit }) =>
    `${tool} has ${limit} unreviewed versions, so further changes to it are not recorded.`,
  'too-many-tools': () => 'The registry has reached its limit, so new tools of this agent are not recorded.',
};

/** It compares sessions with each other, so the registry raises its findings and a scan of files does not. */
export const toolDefinitionChanged: RuleInfo = {
  id: 'tool-definition-changed',
  group: 'tools',
  title: "A tool's definition changed",
  summary:
    "A description or schema is none of the tool's approved versions, or differs from the first seen while none is approved. A change announced beforehand is silent. Medium unless it is newly risky or rejected, or the tool is high-risk.",
  severity: 'high',
  tags: ['owasp-llm-2025:LLM03', 'owasp-agentic:ASI04', 'atlas:AML.T0110', 'atlas:AML.T0109'],
  runbook:
    "Read the diff on the tool's page and find out who made the change. Approve it, or reject it, roll it back and check the calls made since. Announce planned changes from the release pipeline.",
  settings: z.object({}),
  describe: (facts) => SENTENCES[String(facts.kind)]?.(facts) ?? `The definition of ${facts.tool} changed.`,
};
