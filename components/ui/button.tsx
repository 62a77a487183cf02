import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'bg-accent-solid text-white shadow-xs hover:brightness-110',
  secondary: 'border border-line-strong bg-raised shadow-xs hover:bg-hover',
  ghost: 'text-muted hover:bg-hover hover:text-ink',
  danger: 'border border-bad/40 text-bad hover:bg-bad/10',
};
const SIZES = { sm: 'h-7 gap-1.5 px-2 text-xs', md: 'h-8 gap-1.5 px-3', icon: 'size-7' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

export const buttonClass = ({ variant = 'secondary', size = 'md', className }: Look): string =>
  clsx(
    'inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md font-medium transition-colors',
    'disabled:pointer-events-none disabled:opacity-45',
    VARIANTS[variant],
    SIZES[size],
    className,
  );

type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean };

export function Button({ variant, size, className, busy, disabled, children, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className={buttonClass({ variant, size, className })} disabled={disabled || busy} {...props}>
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({ variant, size, className, ...props }: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}

/** `label` is both the accessible name and the tooltip. */
export function IconButton({
  label,
  shortcut,
  ...props
}: ButtonProps & { label: string; shortcut?: string }): ReactNode {
  return (
    <Tooltip label={label} shortcut={shortcut}>
      <Button variant="ghost" size="icon" aria-label={label} {...props} />
    </Tooltip>
  );
}
