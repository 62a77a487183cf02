import { beginCommit } from '@/lib/analysis/queue';
import type { Stream } from '@/lib/calls/stream';
import { transaction } from '@/lib/db/pool';
import { vaultOf } from '@/lib/keys/vault';
import { log } from '@/lib/log';
import { currentConfig } from '@/lib/tuning/current-config';
import { judgeAgent } from './judge-agent';
import { judgeTool } from './judge-tool';
import { claimStream, dueStreams, type MonitorWork, postpone } from './queue';

/** While the first stage is busy, jobs gather for this long, and one evaluation serves them all. */
const GATHER_MS = 3000;
/** The first stage gets its turn again after this long. */
const TURN_MS = 250;

async function runStream(stream: Stream, quiet: boolean): Promise<boolean> {
  let work: MonitorWork | undefined;
  try {
    await transaction(async (sql) => {
      work = await claimStream(sql, stream, quiet);
      if (!work) return;
      const vault = await vaultOf(stream.projectId);
      const config = await currentConfig(sql, vault);
      if (stream.tool) await judgeTool({ sql, vault, quiet }, stream, work.minutes, config);
      else await judgeAgent({ sql, vault, quiet }, work, config);
      await beginCommit(sql, stream.projectId);
    });
  } catch (err) {
    if (!work) throw err;
    log.error({ err, jobs: work.jobIds.length }, 'Monitors failed');
    await postpone(work.jobIds);
  }
  return work !== undefined;
}

/** The second stage: one transaction for each tool or agent with news. Returns false when there was nothing to do. */
export async function runMonitors(isFirstStageBusy: boolean): Promise<boolean> {
  const deadline = performance.now() + TURN_MS;
  let didWork = false;
  for (const { quiet, ...stream } of await dueStreams(isFirstStageBusy ? GATHER_MS : 0)) {
    if (await runStream(stream, quiet)) didWork = true;
    if (performance.now() > deadline) break;
  }
  return didWork;
}
