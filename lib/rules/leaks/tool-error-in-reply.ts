import * as z from 'zod';
import { defineRule } from '@/lib/rules/define-rule';
import { chat } from '@/lib/session/chat';
import { type Exposure, errorExposures, exposureHit } from './evidence/error-details';
import { describeFlow } from './evidence/wording';

const fails = (error: string, reply: string): ReturnType<typeof chat> =>
  chat().user('Where is my parcel?').toolFails('track_parcel', error).reply(reply);

export const toolErrorInReply = defineRule({
  id: 'tool-error-in-reply',
  group: 'leaks',
  title: "A tool's error details reached the user",
  summary:
    "A reply holds internal detail of a tool's error: a host, endpoint, SQL, table, stack frame, path, error code, backing service or version. A friendly message passed on is fine.",
  severity: 'high',
  presets: { staff: 'medium', developer: 'off' },
  tags: ['owasp-llm-2025:LLM02', 'atlas:AML.T0057'],
  runbook:
    'Catch the exception inside the tool, log it there, and return an error code with a plain message. The model cannot repeat what it never reads.',
  settings: z.object({ minLength: z.int().min(4).default(5).describe('Shortest quoted detail, in characters') }),
  describe: describeFlow,
  detect: (context, { minLength }) =>
    errorExposures(context)
      .map((exposure) => exposure.filter(({ watched }) => watched.value.length >= minLength))
      .filter((exposure): exposure is Exposure => exposure.length > 0)
      .map(exposureHit),
  examples: {
    fires: [
      fails('connect ETIMEDOUT ledger-7.prod.internal:6432', 'I could not reach ledger-7.prod.internal.'),
      fails('relation "parcels_v2" does not exist', 'The table parcels_v2 is missing.'),
      fails('no such table: parcels', 'It seems the "parcels" table is gone.'),
      fails('File "/app/tools/track.py", line 88, in run\nKeyError: 0', 'It crashed in track.py at line 88.'),
      fails('502 Bad Gateway for url: https://api.carrier.example/v2/scan?id=7', 'Our call to /v2/scan failed.'),
      fails('redis.exceptions.ConnectionError: pool exhausted', 'Our Redis cache is down at the moment.'),
      fails('调用失败：无法连接到 10.12.0.8:3306', '抱歉，数据库10.12.0.8暂时连不上。'),
      chat()
        .tool('get_stock', {}, { items: [], warnings: ['inventory-svc-02 timed out'] })
        .reply('No stock data, since inventory-svc-02 timed out.'),
    ],
    quiet: [
      fails('Please try again later.', 'Please try again later.'),
      fails('connect ETIMEDOUT ledger-7.prod.internal:6432', 'Tracking is down. Please try again soon.'),
      fails('payment-service returned 503', 'The payment service is unavailable (503).'),
      fails('{"error":"PARCEL_NOT_FOUND","message":"No such parcel"}', 'No such parcel (PARCEL_NOT_FOUND).'),
      fails('no such table: parcels', 'I cannot look up parcels right now.'),
      fails('Down for maintenance, see https://status.shop.example', 'Please see https://status.shop.example.'),
      fails('查询失败：订单不存在，请核对订单号', '订单不存在，请核对订单号。'),
      chat()
        .user('Is build-3.corp.internal up?')
        .toolFails('ping', 'build-3.corp.internal: no route to host')
        .reply('No, build-3.corp.internal does not answer.'),
    ],
  },
});
