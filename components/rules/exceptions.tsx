'use client';

import type { ReactNode } from 'react';
import * as z from 'zod';
import { Badge } from '@/components/ui/badge';
import { Field } from '@/components/ui/form';
import { plural } from '@/components/ui/format';
import { Input } from '@/components/ui/input';
import { Time } from '@/components/ui/time';
import { exceptionSchema, type RuleException } from '@/lib/rules/config';
import type { ExceptionHits } from '@/lib/tuning/exception-hits';
import type { RuleChoices } from '@/lib/tuning/rule-choices';
import { useRuleEntry } from './draft';
import { ItemList, NameInput } from './item-list';
import { Scope } from './overrides';

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? '';

function formSchema(former: RuleException | undefined): z.ZodType<RuleException> {
  return z.preprocess(({ expires, ...fields }: Record<string, string>) => {
    // The form shows only the day of an expiry that has a time too.
    const isSameDay = expires === former?.expires?.slice(0, 10);
    return { ...fields, id: former?.id ?? newId(), expires: isSameDay ? former?.expires : expires };
  }, exceptionSchema);
}

function ExceptionFields({ choices, exception }: { choices: RuleChoices; exception?: RuleException }): ReactNode {
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field name="agent" label="Agent">
          <NameInput known={choices.agents} defaultValue={exception?.agent} />
        </Field>
        <Field name="tool" label="Tool">
          <NameInput known={choices.tools} defaultValue={exception?.tool} />
        </Field>
      </div>
      <Field name="target" label="Field or domain" hint="As the alert names it.">
        <Input placeholder="Any" defaultValue={exception?.target} />
      </Field>
      <Field name="value" label="Value" hint="The whole of the highlighted text, in any letter case.">
        <Input placeholder="Any" autoComplete="off" defaultValue={exception?.value} />
      </Field>
      <Field name="reason" label="Reason">
        <Input required autoComplete="off" defaultValue={exception?.reason} />
      </Field>
      <Field name="expires" label="Expires" hint="At 00:00 UTC. Leave it empty for never.">
        <Input type="date" className="max-w-40" defaultValue={exception?.expires?.slice(0, 10)} />
      </Field>
    </>
  );
}

function Expiry({ expires }: { expires?: string }): ReactNode {
  if (!expires) return 'Never expires';
  return Date.parse(expires) <= Date.now() ? <Badge tone="warn">Expired</Badge> : `Expires ${expires.slice(0, 10)}`;
}

export function Exceptions({
  rule,
  choices,
  hits,
}: {
  rule: string;
  choices: RuleChoices;
  hits: ExceptionHits[];
}): ReactNode {
  const [{ exceptions }, set] = useRuleEntry(rule);
  return (
    <ItemList
      title="Exceptions"
      description="A finding that matches every name of an exception is silenced, and counted."
      noun="exception"
      items={exceptions}
      onChange={(next) => set({ exceptions: next })}
      schema={formSchema}
      fields={(exception) => <ExceptionFields choices={choices} exception={exception} />}
      row={({ id, agent, tool, target, value, reason, expires }) => {
        const counted = hits.find((hit) => hit.id === id);
        return (
          <>
            <div className="min-w-0 flex-1">
              <Scope names={{ agent, tool, at: target, value }} />
              <p className="break-words text-muted text-xs">{reason}</p>
            </div>
            <div className="shrink-0 text-right">
              <p className="tabular-nums">{counted ? plural(counted.hits, 'hit') : 'Not saved'}</p>
              <p className="text-faint text-xs">
                {counted?.lastHitAt && (
                  <span className="max-sm:hidden">
                    Last <Time value={counted.lastHitAt} /> ·{' '}
                  </span>
                )}
                <Expiry expires={expires} />
              </p>
            </div>
          </>
        );
      }}
    />
  );
}
