import type { ReactNode } from 'react';

export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" fill="none" className={className} aria-hidden="true">
      <rect width="24" height="24" rx="6" fill="var(--color-accent-solid)" />
      <circle cx="12" cy="6.5" r="2" fill="#fff" />
      <path
        d="M12 8v11M12 10.5c0 4-5.5 3-5.5 8.5M12 10.5c0 4 5.5 3 5.5 8.5"
        stroke="#fff"
        strokeWidth="1.7"
        strokeLinecap="round"
      />
    </svg>
  );
}
