'use client';

import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button';
import { useToast } from './toast';

/** `text` may be a function, for what is known only in the browser. */
export function CopyButton({
  text,
  label = 'Copy',
  icon,
}: {
  text: string | (() => string);
  label?: string;
  icon?: ReactNode;
}): ReactNode {
  const [copied, setCopied] = useState(false);
  const toast = useToast();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === 'string' ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast('The browser allows copying only over HTTPS. Select the text and copy it by hand.', { failed: true });
    }
  }
  return (
    <IconButton label={copied ? 'Copied' : label} onClick={copy}>
      {copied ? <Check className="text-good" /> : (icon ?? <Copy className="size-3.5" />)}
    </IconButton>
  );
}

/** For the product's own text. Recorded text goes through `RecordedText`. */
export function CodeBlock({ code, label }: { code: string; label: string }): ReactNode {
  return (
    <figure aria-label={label} className="flex min-w-0 items-start rounded-md border bg-inset">
      <pre className="recorded min-w-0 flex-1 px-3 py-2 text-xs leading-5">{code}</pre>
      <div className="p-1">
        <CopyButton text={code} label={`Copy ${label}`} />
      </div>
    </figure>
  );
}
