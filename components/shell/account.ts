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

export function postToAuth(path: string, body: object): Promise<Response> {
  return fetch(`/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
}

export async function signOut(): Promise<void> {
  await postToAuth('sign-out', {});
  // A full load also drops the pages that the router has cached.
  window.location.assign('/login');
}
