import type { ReactNode } from 'react';

export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" fill="none" className={className} aria-hidden="true">
      <rect width="24" height="24" rx="6" fill="var(--color-accent-solid)" />
      <circle cx="6.7" cy="12" r="2.3" fill="#fff" />
      <path
        d="M7 12h11.5M8 12c5.5 0 4.5-5 10.5-5M8 12c5.5 0 4.5 5 10.5 5"
        stroke="#fff"
        strokeWidth="1.7"
        strokeLinecap="round"
      />
    </svg>
  );
}
