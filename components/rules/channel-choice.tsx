'use client';

import { type ReactNode, useId } from 'react';
import { Checkbox } from '@/components/ui/input';
import type { RuleChoices } from '@/lib/tuning/rule-choices';

interface ChannelChoiceProps {
  channels: RuleChoices['channels'];
  value: string[] | undefined;
  onChange: (names: string[] | undefined) => void;
}

export function ChannelChoice({ channels, value = [], onChange }: ChannelChoiceProps): ReactNode {
  const id = useId();
  const missing = value.filter((name) => !channels.some((channel) => channel.name === name));
  const listed = [...channels, ...missing.map((name) => ({ name, note: 'no such channel' }))];

  function toggle(name: string, on: boolean): void {
    const names = on ? [...value, name] : value.filter((other) => other !== name);
    onChange(names.length > 0 ? names : undefined);
  }
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">Channels</legend>
      {listed.map(({ name, note }, index) => (
        <label key={name} htmlFor={id + index} className="flex items-center gap-2">
          <Checkbox
            id={id + index}
            checked={value.includes(name)}
            onChange={({ target }) => toggle(name, target.checked)}
          />
          {name}
          <span className="text-faint text-xs">{note}</span>
        </label>
      ))}
      <p className="text-faint text-xs">
        {listed.length > 0
          ? 'These hear of every alert of the rule, besides the channels that take it by severity and agent.'
          : 'There are none yet. An admin adds them in Settings.'}
      </p>
    </fieldset>
  );
}
