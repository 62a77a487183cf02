import { describePeriods, periodsSchema } from '@/lib/retention/periods';
import { previewPeriods, savePeriods, viewRetention } from '@/lib/retention/settings';
import { UserError } from '@/lib/user-error';
import { asOperator } from '@/server/operator';
import { plural, print } from './terminal';

interface Options {
  project?: string;
  content?: string;
  records?: string;
  yes?: boolean;
}

function hoursOf(option: string, text: string): number {
  const [, count, unit] = text.toLowerCase().match(/^(\d+) ?(h|d)(?:ours?|ays?)?$/) ?? [];
  if (!unit) throw new UserError(`${option} takes hours or days, such as 12h or 30d.`);
  return Number(count) * (unit === 'd' ? 24 : 1);
}

export function run({ project, content, records, yes }: Options): Promise<number> {
  return asOperator(async (access) => {
    if (content !== undefined || records !== undefined) {
      const current = await viewRetention(access);
      const { data: periods, error } = periodsSchema.safeParse({
        contentHours: content === undefined ? current.contentHours : hoursOf('--content', content),
        recordDays: records === undefined ? current.recordDays : hoursOf('--records', records) / 24,
      });
      if (!periods) throw new UserError(error.issues[0]?.message);
      const losses = await previewPeriods(access, periods);
      if (!yes && losses) {
        throw new UserError(
          `This deletes the content of ${plural(losses.content, 'session')}, the records of ${losses.records}, and ${losses.logEntries} entries of the access log. Add --yes to go on.`,
        );
      }
      await savePeriods(access, periods);
    }
    const { sessions, ...periods } = await viewRetention(access);
    await print(`${access.project.slug} keeps: ${describePeriods(periods)}.`);
    await print(
      `${plural(sessions.withContent, 'session')} with content, ${sessions.held} held by incidents, ${sessions.expired} expired.`,
    );
    return 0;
  }, project);
}
