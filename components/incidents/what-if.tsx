'use client';

import { Play, Sparkles } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState, useTransition } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectFilter } from '@/components/ui/filters';
import { LoadingState, Notice } from '@/components/ui/states';
import { useToast } from '@/components/ui/toast';
import type { WhatIf as Outcome } from '@/lib/incidents/what-if/what-if';
import type { ToolPolicy } from '@/lib/policy/tool-policy';
import { useIncident } from './incident-context';
import { type Draft, PolicyEditor, toDraft, toPolicy } from './policy-editor';
import { WhatIfOutcome } from './what-if-outcome';

interface WhatIfProps {
  tool: string;
  tools: string[];
  saved: ToolPolicy;
  canApply: boolean;
  /** Whether a guard would act on the policy at all. */
  enforcement: { isEnforced: boolean; sentence: string };
}

export function WhatIf({ tool, tools, saved, canApply, enforcement }: WhatIfProps): ReactNode {
  const { ask, change, session } = useIncident();
  const toast = useToast();
  const [draft, setDraft] = useState(toDraft(saved));
  const [tried, setTried] = useState<{ draft: Draft; outcome: Outcome }>();
  const [applied, setApplied] = useState(draft);
  const [pending, startTransition] = useTransition();
  const bodyOf = (wanted: Draft): object => ({ tool, session, policy: toPolicy(wanted) });

  async function run(wanted: Draft): Promise<void> {
    const response = await ask('/what-if', { method: 'POST', body: bodyOf(wanted) });
    if (response) setTried({ draft: wanted, outcome: await response.json() });
  }

  async function suggest(): Promise<void> {
    const response = await ask('/what-if', { query: { tool } });
    if (!response) return;
    const suggested = toDraft(await response.json());
    setDraft(suggested);
    await run(suggested);
  }

  async function apply(): Promise<void> {
    if (!(await change('PUT', '/policy', bodyOf(draft)))) return;
    setApplied(draft);
    toast('The policy is applied');
    await run(draft);
  }

  const runSaved = useEffectEvent(() => startTransition(() => run(draft)));
  useEffect(() => runSaved(), []);

  const isStale = tried?.draft !== draft;
  const [first, ...others] = tools;
  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,7fr)_minmax(0,5fr)]">
      <Card
        title="Edit the policy"
        description="The guard's own checks run on the recording. No model and no tool is called."
        action={
          <SelectFilter
            param="tool"
            label="Tool"
            anyLabel={first}
            options={others.map((value) => ({ value, label: value }))}
          />
        }
      >
        <form
          className="flex flex-col gap-4 border-t pt-4"
          onSubmit={(event) => {
            event.preventDefault();
            startTransition(() => run(draft));
          }}
        >
          <PolicyEditor draft={draft} onChange={setDraft} />
          <div className="flex flex-wrap items-center gap-2 border-t pt-4">
            <Button type="submit" variant={isStale ? 'primary' : 'secondary'} disabled={pending}>
              <Play />
              Run again
            </Button>
            <Button disabled={pending} onClick={() => startTransition(suggest)}>
              <Sparkles />
              Suggest from honest traffic
            </Button>
            {canApply ? (
              <Button
                variant={isStale ? 'secondary' : 'primary'}
                className="ml-auto"
                disabled={pending || isStale || draft === applied}
                onClick={() => startTransition(apply)}
              >
                Apply this policy
              </Button>
            ) : (
              <span className="ml-auto text-faint text-xs">Only an admin can apply a policy.</span>
            )}
          </div>
        </form>
      </Card>
      <div aria-busy={pending} className="flex min-w-0 flex-col gap-4 transition-opacity aria-busy:opacity-60">
        {tried && isStale && !pending && <Notice>The policy has been edited since this run.</Notice>}
        {tried ? <WhatIfOutcome outcome={tried.outcome} /> : pending && <LoadingState />}
        <Notice
          tone={enforcement.isEnforced ? 'muted' : 'warn'}
          title={enforcement.isEnforced ? undefined : 'Not enforced'}
        >
          {enforcement.sentence}
        </Notice>
      </div>
    </div>
  );
}
