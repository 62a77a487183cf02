import { CircleCheck, CircleDashed, CircleX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { colorOf, type Tone } from '@/components/ui/tone';
import type { CheckResult } from '@/lib/agents/posture/judge';

export type Result = Pick<CheckResult, 'title' | 'result'>;

export const RESULTS: Record<Result['result'], { label: string; tone: Tone; icon: LucideIcon }> = {
  pass: { label: 'Pass', tone: 'good', icon: CircleCheck },
  fail: { label: 'Fail', tone: 'bad', icon: CircleX },
  'not-enough-evidence': { label: 'Not enough evidence', tone: 'muted', icon: CircleDashed },
};

export function tally(results: Result[]): string {
  const count = (wanted: Result['result']): number => results.filter(({ result }) => result === wanted).length;
  return `${count('pass')} pass, ${count('fail')} fail, ${count('not-enough-evidence')} without evidence`;
}

export function ResultIcon({ result }: Pick<Result, 'result'>): ReactNode {
  const { icon: Icon, tone } = RESULTS[result];
  return <Icon aria-hidden style={{ color: colorOf(tone) }} className="shrink-0" />;
}
