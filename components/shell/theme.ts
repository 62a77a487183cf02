import { savePreference } from '@/components/ui/save-preference';

export const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function applyTheme(theme: string): void {
  savePreference('theme', theme);
  document.documentElement.dataset.theme = theme;
}
