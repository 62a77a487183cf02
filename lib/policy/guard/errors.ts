import type { Envelope } from './types';

const KINDS: [code: string, sign: RegExp, message: string][] = [
  ['timeout', /time[d ]{0,2}out|deadline|超时/i, 'The tool took too long to answer. It may work later.'],
  ['rate_limited', /rate.?limit|too many requests|\b429\b|quota|频繁/i, 'The tool is busy. It may work later.'],
  [
    'unavailable',
    /ECONN|ENOTFOUND|unavailable|unreachable|connect|bad gateway|\b50[23]\b|不可用|连接/i,
    'The tool is unavailable. It may work later.',
  ],
  ['denied', /denied|forbidden|unauthori[sz]ed|\b40[13]\b|权限/i, 'The tool was not allowed to do that.'],
  ['not_found', /not.?found|\b404\b|未找到|找不到/i, 'The tool found nothing for these arguments.'],
  ['invalid_input', /invalid|validation|bad request|\b4(?:00|22)\b|参数/i, 'The tool did not accept these arguments.'],
];

/** Keeps the kind of an error, which tells the model what to try next, and none of its words. */
export function plainError(raw: string): Extract<Envelope, { status: 'error' }> {
  const head = raw.split('\n', 1)[0]?.slice(0, 500) ?? '';
  const [code, , message] = KINDS.find(([, sign]) => sign.test(head)) ?? ['failed', null, 'The tool failed.'];
  return { status: 'error', code, message };
}
