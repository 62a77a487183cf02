import { LayoutDashboard, type LucideIcon, MessagesSquare, Settings, ShieldAlert } from 'lucide-react';

export interface Screen {
  label: string;
  /** Below /p/[project]. */
  path: string;
}

/** The sidebar and the command palette, in order. A new screen is one line here. */
export const SCREENS: (Screen & { icon: LucideIcon })[] = [
  { label: 'Overview', path: '', icon: LayoutDashboard },
  { label: 'Alerts', path: '/alerts', icon: ShieldAlert },
  { label: 'Sessions', path: '/sessions', icon: MessagesSquare },
  { label: 'Settings', path: '/settings', icon: Settings },
];

/** The pages of Settings, in order. */
export const SETTINGS_SCREENS: Screen[] = [{ label: 'Keys', path: '/settings/keys' }];

export function isCurrent(pathname: string, base: string, { path }: Screen): boolean {
  return pathname === base + path || (path !== '' && pathname.startsWith(`${base}${path}/`));
}
