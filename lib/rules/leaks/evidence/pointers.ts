/** Whether a field lies at or under a JSON Pointer in which `*` stands for any index or key. */
export function matchesPointer(pointer: string, path: string): boolean {
  const keys = path.split('/');
  return pointer.split('/').every((key, index) => index < keys.length && (key === '*' || key === keys[index]));
}

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
