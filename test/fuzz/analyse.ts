import { expect } from 'vitest';
import { analyse } from '@/lib/analysis/analyse';
import { defaultConfig } from '@/lib/rules/config';
import type { Session } from '@/lib/session/types';

/** Runs every rule, and checks that each link lies inside its texts. Returns how many links there are. */
export function expectSoundAnalysis(session: Session) {
  const { lineage } = analyse(session, defaultConfig);
  const links = session.steps.flatMap((step) =>
    step.kind === 'reply' || step.kind === 'tool_call' ? lineage.linksOf(step) : [],
  );
  const astray = links
    .flatMap((link) => [link, ...link.sources])
    .filter(({ field, start, end }) => !(start >= 0 && start < end && end <= field.text.length));
  expect(astray).toEqual([]);
  expect(Object.keys(Object.prototype)).toEqual([]);
  return links.length;
}
