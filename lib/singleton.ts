/** One value for each thread. Next bundles its own copy of lib, so a module's variable would exist twice. */
export function singleton<Value>(name: string, create: () => Value): () => Value {
  const registry = globalThis as Record<symbol, Value | undefined>;
  const key = Symbol.for(`headwater.${name}`);
  return () => {
    registry[key] ??= create();
    return registry[key];
  };
}
