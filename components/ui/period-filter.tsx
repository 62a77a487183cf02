'use client';

import { CalendarDays } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PERIODS, type PeriodName, parsePeriod } from '@/lib/views/period';
import { Button } from './button';
import { Dialog, DialogFooter } from './dialog';
import { Field } from './form';
import { Input } from './input';
import { Select } from './select';
import { formatTime, useTimeZone } from './time';
import { useUrlState } from './use-url-state';

const PRESETS = Object.entries(PERIODS).map(([value, { label }]) => ({ value, label }));

/** Sets the `period` parameter. The page reads it with `parsePeriod` and the same fallback. */
export function PeriodFilter({ fallback = 'all' }: { fallback?: PeriodName }): ReactNode {
  const { values, set, pending } = useUrlState(['period', 'cursor']);
  const [choosing, setChoosing] = useState(false);
  const [earliest, setEarliest] = useState('');
  const zone = useTimeZone();

  const { from, to } = parsePeriod(values.period);
  const custom = from &&
    to && {
      value: values.period ?? '',
      label: `${formatTime(from, zone, 'short')} – ${formatTime(to, zone, 'short')}`,
    };
  const options = [...PRESETS, ...(custom ? [custom] : []), { value: 'choose', label: 'Custom range…' }];
  const apply = (period: string): void => set({ period: period === fallback ? null : period, cursor: null });

  function applyCustom(form: FormData): void {
    apply(['from', 'to'].map((name) => Math.max(0, new Date(String(form.get(name))).getTime())).join('-'));
    setChoosing(false);
  }

  return (
    <div data-pending={pending || undefined} className="min-w-0">
      <Select
        aria-label="Period"
        className="max-w-full"
        prefix={<CalendarDays className="size-3.5" />}
        options={options}
        value={options.find((option) => option.value === values.period)?.value ?? fallback}
        onValueChange={(value) => (value === 'choose' ? setChoosing(true) : apply(value))}
      />
      <Dialog open={choosing} onOpenChange={setChoosing} title="Custom range" description={`Times are in ${zone}.`}>
        <form action={applyCustom} className="flex flex-col gap-4">
          <Field name="from" label="From">
            <Input type="datetime-local" required onChange={(event) => setEarliest(event.target.value)} />
          </Field>
          <Field name="to" label="To">
            <Input type="datetime-local" required min={earliest} />
          </Field>
          <DialogFooter>
            <Button type="submit" variant="primary">
              Apply
            </Button>
          </DialogFooter>
        </form>
      </Dialog>
    </div>
  );
}
