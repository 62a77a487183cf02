'use client';

import { FileText, FlaskConical, GitBranch, MonitorOff } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { Section } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import { useShortcut } from '@/components/ui/use-shortcut';
import type { IncidentView } from '@/lib/incidents/view-incident';
import type { PlayerView } from '@/lib/incidents/view-player';
import { CauseChoice } from './cause-choice';
import { EvidenceList } from './evidence-list';
import { useDownload } from './export-menu';
import { FixList } from './fix-list';
import { useIncident } from './incident-context';
import { Player } from './player';
import { ReplayStep, ReviewControls, type Verdict } from './replay-step';

type ReplayProps = Pick<IncidentView, 'steps' | 'suggestedCauses' | 'cause' | 'fixes'> & { player?: PlayerView };

const KEYS = [
  [['J', 'K'], 'next, previous'],
  [['P'], 'play'],
  [['←', '→'], 'step'],
  [['W'], 'what if'],
  [['E'], 'export'],
] as const;

function CloseTheLoop({ fixes }: Pick<IncidentView, 'fixes'>): ReactNode {
  const { pathTo, canTriage } = useIncident();
  const download = useDownload();
  return (
    <div className="flex flex-col gap-3 border-t pt-3">
      <Section title="Fix items">
        <FixList fixes={fixes} />
      </Section>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={() => download('report.md')}>
          <FileText />
          Export report
        </Button>
        {canTriage && (
          <>
            <ButtonLink href={pathTo('/what-if')}>
              <GitBranch />
              Try a policy
            </ButtonLink>
            <Button onClick={() => download('case.json')}>
              <FlaskConical />
              Save as regression case
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

export function Replay({ steps, suggestedCauses, cause, fixes, player }: ReplayProps): ReactNode {
  const { change, pathTo, session, canTriage } = useIncident();
  const router = useRouter();
  const last = steps.length - 1;
  const [open, setOpen] = useState(() => (cause ? last : steps.findIndex(({ review }, at) => !review || at === last)));
  const [frame, setFrame] = useState(player?.moment ?? 1);
  const [picked, pick] = useState(cause ?? suggestedCauses[0]?.id);

  function go(next: number): void {
    const step = steps[next];
    if (!step) return;
    setOpen(next);
    const place = step.evidence.find((one) => one.place)?.place;
    setFrame((step.id === 'symptom' ? undefined : place?.number) ?? player?.moment ?? 1);
  }

  async function review(verdict: Verdict, note?: string): Promise<unknown> {
    const overrules = open === last && picked !== suggestedCauses[0]?.id;
    const body = { step: steps[open]?.id, verdict: overrules ? 'corrected' : verdict, note, session };
    const saved = change('POST', '/reviews', open === last ? { ...body, cause: picked } : body);
    // A note stays on the screen until it is stored.
    if (!note || (await saved)) go(open + 1);
    return saved;
  }

  useShortcut('j', () => go(open + 1));
  useShortcut('k', () => go(open - 1));
  useShortcut('w', canTriage ? () => router.push(pathTo('/what-if')) : undefined);
  const isSettled = Boolean(cause) && cause === picked;
  return (
    <div className="grid min-h-0 flex-1 grid-cols-1 max-lg:overflow-y-auto lg:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] lg:grid-rows-[minmax(0,1fr)]">
      <div className="flex flex-col lg:min-h-0">
        <ol aria-label="Replay" className="relative flex flex-1 flex-col gap-0.5 p-3 lg:overflow-y-auto">
          {steps.map((step, at) => (
            <ReplayStep key={step.id} step={step} number={at + 1} isOpen={at === open} onOpen={() => go(at)}>
              {at === last ? (
                <CauseChoice suggested={suggestedCauses} value={picked} onChange={pick} showsFixes={!isSettled} />
              ) : (
                <EvidenceList evidence={step.evidence} onShow={setFrame} />
              )}
              {canTriage && (
                <ReviewControls
                  isSettled={at === last && isSettled}
                  confirm={at < last ? 'Confirm' : picked && 'Confirm the root cause'}
                  onReview={review}
                />
              )}
              {at === last && isSettled && <CloseTheLoop fixes={fixes} />}
            </ReplayStep>
          ))}
        </ol>
        <p className="flex h-9 shrink-0 items-center gap-4 overflow-hidden border-t px-6 text-faint text-xs max-lg:hidden">
          {KEYS.map(([keys, meaning]) => (
            <span key={meaning} className="flex items-center gap-1 whitespace-nowrap">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
              {meaning}
            </span>
          ))}
        </p>
      </div>
      <section
        aria-label="Player"
        className="flex min-h-0 flex-col bg-inset/60 max-lg:h-144 max-lg:border-t lg:border-l"
      >
        {player ? (
          <Player view={player} number={frame} onMove={setFrame} />
        ) : (
          <EmptyState icon={MonitorOff} title="No session to play">
            The alert points at no session, or its content is no longer stored. Link one under Records.
          </EmptyState>
        )}
      </section>
    </div>
  );
}
