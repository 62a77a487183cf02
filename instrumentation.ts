import type { Instrumentation } from 'next';

/** Next's own error log is off, because it prints whole messages and those may quote content. */
export const onRequestError: Instrumentation.onRequestError = async (err, _request, { routePath }) => {
  if (process.env.NEXT_RUNTIME !== 'nodejs') return;
  const { log } = await import('@/lib/log');
  log.error({ err, route: routePath }, 'A page failed');
};
