'use client';

import clsx from 'clsx';
import { type KeyboardEvent, type ReactNode, useState, useTransition } from 'react';
import { Button } from '@/components/ui/button';
import { Input, Textarea } from '@/components/ui/input';

interface TextFormProps {
  label: string;
  placeholder?: string;
  initial?: string;
  maxLength: number;
  multiline?: boolean;
  /** The first is what Enter does, or Ctrl+Enter in several lines. A falsy answer keeps what was typed. */
  actions: Record<string, (text: string) => Promise<unknown>>;
  /** With it, the form takes the focus and Escape leaves it. */
  onClose?: () => void;
}

export function TextForm(props: TextFormProps): ReactNode {
  const { label, placeholder = label, initial = '', maxLength, multiline, actions, onClose } = props;
  const [text, setText] = useState(initial);
  const [pending, startTransition] = useTransition();
  const Control = multiline ? Textarea : Input;
  const [first] = Object.values(actions);

  function submit(action = first): void {
    if (pending || !text.trim()) return;
    startTransition(async () => {
      if (!(await action?.(text))) return;
      setText('');
      onClose?.();
    });
  }

  function onKeyDown({ key, metaKey, ctrlKey, nativeEvent }: KeyboardEvent): void {
    // Enter and Escape also steer an input method, as for Chinese.
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') onClose?.();
    if (key === 'Enter' && (!multiline || metaKey || ctrlKey)) submit();
  }

  return (
    <div className={clsx('flex min-w-0 gap-2', multiline && 'flex-col')}>
      <Control
        aria-label={label}
        autoFocus={Boolean(onClose)}
        {...{ placeholder, maxLength, onKeyDown }}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="flex justify-end gap-2">
        {onClose && (
          <Button variant="ghost" onClick={onClose}>
            Cancel
          </Button>
        )}
        {Object.entries(actions).map(([name, action]) => (
          <Button key={name} disabled={pending || !text.trim()} onClick={() => submit(action)}>
            {name}
          </Button>
        ))}
      </div>
    </div>
  );
}
