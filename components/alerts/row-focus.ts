const LINKS = '[data-alert]';

const linkInFocus = (): HTMLElement | null | undefined => document.activeElement?.closest('tr')?.querySelector(LINKS);

export const focusedRow = (): string | undefined => linkInFocus()?.dataset.alert;

export function focusRow(id: string | undefined): void {
  document.querySelector<HTMLElement>(`[data-alert="${id}"]`)?.focus();
}

/** From outside the list, either way leads to its first row. */
export function moveFocus(by: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>(LINKS)];
  const current = linkInFocus();
  links[current ? links.indexOf(current) + by : 0]?.focus();
}
