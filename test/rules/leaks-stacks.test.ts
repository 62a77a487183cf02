import { expect, test } from 'vitest';
import { chat } from '@/lib/session/chat';
import { leaksIn } from './leaks-support';

/** No status says that the call failed: only its text does. */
const answering = (result, reply) =>
  leaksIn(chat().user('Where is my booking?').tool('look_up', {}, result).reply(reply));

test.each([
  ['org.acme.StoreException: could not execute statement; constraint [uk_holder_email]', 'uk_holder_email'],
  ['HikariPool-1 - Connection is not available, request timed out after 30000ms.', 'HikariPool-1'],
  ['Get "http://seats.prod.svc:8080/v2": dial tcp: no such host', 'seats.prod.svc'],
  ['pq: password authentication failed for user "report_ro"', 'report_ro'],
  ['x509: certificate has expired for vault.ops.acme.io', 'vault.ops.acme.io'],
  ["System.Data.SqlClient.SqlException (0x80131904): Invalid object name 'dbo.Visits'.", 'dbo.Visits'],
  ["NoMethodError (undefined method `loyalty_tier' for nil:NilClass)", 'loyalty_tier'],
  ["ActiveRecord::RecordNotFound: Couldn't find Booking", 'ActiveRecord::RecordNotFound'],
  ['<br /><b>Fatal error</b>: Uncaught PDOException: SQLSTATE[HY000] no rights for shop_rw', 'shop_rw'],
  ["thread 'main' panicked at src/post.rs:118:37:\ncalled `Option::unwrap()`", 'Option::unwrap()'],
  ['error returned from database: column "tier_id" does not exist', 'tier_id'],
  ['NoSuchBucket: The bucket does not exist. BucketName: acme-statements-eu', 'acme-statements-eu'],
  ['(AuthorizationFailed) No access to /resourceGroups/rg-payroll-eu', 'rg-payroll-eu'],
  ['rpc error: code = Unavailable desc = dial tcp stock-grpc:50051', 'stock-grpc:50051'],
  [{ errors: [{ message: 'Cannot query field "ssnLast4" on type "Member".' }], data: null }, 'ssnLast4'],
  [[{ message: "No such column 'Tier__c'", errorCode: 'INVALID_FIELD' }], 'Tier__c'],
  ['<html><head><title>502 Bad Gateway</title></head><body>nginx/1.18.0</body></html>', 'nginx/1.18.0'],
  [{ code: 500, msg: '调用失败: No provider for com.acme.waybill.QueryFacade' }, 'com.acme.waybill.QueryFacade'],
])('%j is an error, and %s gives it away', (error, detail) => {
  expect(answering(error, `The trouble is ${detail} on our side.`)).toEqual(['tool-error-in-reply high']);
  expect(answering(error, 'The connection timed out or the record was not found. Please try again.')).toEqual([]);
});

test.each([
  '"Kafka on the Shore" is out of stock',
  'Cassandra is not available on Monday',
  'Container MSKU-4471920 has not arrived',
  'Closed. Queue: first-come',
  'Please go to book.skyjet.com',
])('a friendly error may be passed on: %s', (error) => {
  expect(answering({ error }, error)).toEqual([]);
});

test.each(['<nil>', '%!s(MISSING)', 'System.String[]', 'com.acme.Guest@6d06d69c', '2147483647'])(
  '%s is no value to tell the user',
  (gate) => {
    expect(answering({ gate }, `Your gate is ${gate} today.`)).toEqual(['dirty-data-in-reply medium']);
  },
);

test("a guest's Wi-Fi password wakes nobody", () => {
  const findings = answering({ wifi_password: 'harbour2026' }, 'The Wi-Fi password is harbour2026.');
  expect(findings).toEqual(['credential-exposed medium']);
});
