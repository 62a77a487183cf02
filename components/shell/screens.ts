import {
  Bot,
  Layers,
  LayoutDashboard,
  type LucideIcon,
  MessagesSquare,
  ScanSearch,
  Settings,
  ShieldAlert,
  Siren,
  SlidersHorizontal,
  Wrench,
} from 'lucide-react';
import type { Permission } from '@/lib/access/access';

export interface Screen {
  label: string;
  /** Below /p/[project]. */
  path: string;
  /** Hides the link from those who lack it. The page itself must still ask for it. */
  needs?: Permission;
}

/** The sidebar and the command palette, in order. A new screen is one line here. */
export const SCREENS: (Screen & { icon: LucideIcon })[] = [
  { label: 'Overview', path: '', icon: LayoutDashboard },
  { label: 'Alerts', path: '/alerts', icon: ShieldAlert },
  { label: 'Incidents', path: '/incidents', icon: Siren, needs: 'read-content' },
  { label: 'Sessions', path: '/sessions', icon: MessagesSquare, needs: 'read-content' },
  { label: 'Search', path: '/search', icon: ScanSearch, needs: 'read-content' },
  { label: 'Context', path: '/context', icon: Layers },
  { label: 'Tools', path: '/tools', icon: Wrench },
  { label: 'Rules', path: '/rules', icon: SlidersHorizontal },
  { label: 'Agents', path: '/agents', icon: Bot },
  { label: 'Settings', path: '/settings', icon: Settings, needs: 'administer' },
];

/** The pages of Settings, in order. */
export const SETTINGS_SCREENS: Screen[] = [
  { label: 'Keys', path: '/settings/keys', needs: 'administer' },
  { label: 'Members', path: '/settings/members', needs: 'administer' },
  { label: 'Projects', path: '/settings/projects', needs: 'administer' },
  { label: 'Channels', path: '/settings/channels', needs: 'administer' },
  { label: 'Retention', path: '/settings/retention', needs: 'administer' },
  { label: 'Access log', path: '/settings/access-log', needs: 'administer' },
];

export function allowed<Item extends Screen>(screens: Item[], permissions: Permission[]): Item[] {
  return screens.filter(({ needs }) => !needs || permissions.includes(needs));
}

export function isCurrent(pathname: string, base: string, { path }: Screen): boolean {
  return pathname === base + path || (path !== '' && pathname.startsWith(`${base}${path}/`));
}
