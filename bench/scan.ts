import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requests } from './send';
import { percentile, sample } from './timing';
import { ORDINARY, SPANS_PER_TURN, traces } from './workload';

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'headwater-bench-'));
  const table: Record<string, object> = {};
  for (const [protocol, turns] of [
    ['json', 1],
    ['protobuf', 3334],
    ['json', 3334],
    ['json', 33_340],
  ] as const) {
    const file = join(folder, `${turns}.${protocol === 'json' ? 'jsonl' : 'pb'}`);
    for (const body of requests(traces('scan', turns, ORDINARY, Date.now() - turns * 500, Date.now()), 512, protocol)) {
      appendFileSync(file, protocol === 'json' ? `${body}\n` : body);
    }
    let kilobytes = 0;
    const times = await sample(turns === 1 ? 9 : 1, () => {
      const args = ['--import', REPORT_MEMORY, 'bin/headwater.js', 'scan', '--json', file];
      const { status, stderr } = spawnSync(process.execPath, args, {
        stdio: ['ignore', 'ignore', 'pipe'],
        encoding: 'utf8',
      });
      if (status !== 0 && status !== 1) throw new Error(stderr);
      kilobytes = Number(stderr.trim().split('\n').at(-1));
    });
    const [spans, ms] = [turns * SPANS_PER_TURN, percentile(times, 50)];
    table[`${spans} spans, ${protocol}`] = {
      ms,
      'spans/s': Math.round((spans * 1000) / ms),
      'peak MB': Math.round(kilobytes / 1024),
    };
  }
  rmSync(folder, { recursive: true });
  console.table(table);
}
