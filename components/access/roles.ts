import type { Role } from '@/lib/db/generated/enums';

export const ROLES: Record<Role, { label: string; hint: string }> = {
  auditor: { label: 'Auditor', hint: 'Sees names and flows, and no content.' },
  viewer: { label: 'Viewer', hint: 'Also reads content, masked.' },
  analyst: { label: 'Analyst', hint: 'Also triages, reveals and tunes rules.' },
  admin: { label: 'Admin', hint: 'Also manages members, keys, channels and policies.' },
};

export const ROLE_OPTIONS = Object.entries(ROLES).map(([value, role]) => ({ value, ...role }));
