// Usage: npm run bench [-- NAME [CASE…]]
const BENCHMARKS: Record<string, () => Promise<{ run(cases: string[]): unknown }>> = {
  lineage: () => import('./lineage'),
  guard: () => import('./guard'),
  scan: () => import('./scan'),
  ingest: () => import('./ingest'),
  'long-session': () => import('./long-session'),
  million: () => import('./million'),
};

const [chosen, ...cases] = process.argv.slice(2);
if (chosen && !BENCHMARKS[chosen]) throw new Error(`Name one of ${Object.keys(BENCHMARKS).join(', ')}.`);
for (const [name, load] of Object.entries(BENCHMARKS)) {
  if (chosen && name !== chosen) continue;
  console.log(`\n${name}`);
  await (await load()).run(cases);
}
process.exit();

export {};
