import type { BenchServer } from './server';

/** Every list, filter, chart and tool page, below the project's path. Each covers all time where it has a period. */
export async function pagesOf(server: BenchServer): Promise<string[]> {
  const { items } = await server.api<{ items: { id: string }[] }>('alerts');
  const tool = 'agent=help-desk&tool=find_booking';
  return [
    '',
    '?period=all',
    '/alerts',
    `/alerts?alert=${items[0]?.id}`,
    '/sessions',
    '/sessions?period=all&agent=help-desk',
    '/sessions?period=all&severity=high',
    '/tools',
    `/tools/tool?${tool}&period=all`,
    `/tools/tool/versions?${tool}`,
    `/tools/tool/policy?${tool}`,
    '/rules',
    '/rules/tool-error-in-reply',
    '/rules/argument-size-spike',
    '/context?period=all',
    '/context?period=all&view=calls',
    '/context?period=all&view=users',
    '/context?period=all&view=flows',
    '/agents',
    '/agents/help-desk',
    '/incidents',
  ];
}
