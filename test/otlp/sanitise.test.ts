import { expect, it } from 'vitest';
import { packRequest, unpackParcels } from '@/lib/evidence/parcel';
import { readRequest } from '@/lib/otlp/request';
import type { Attributes } from '@/lib/otlp/types';
import { asProtobuf, newId, span } from '../support/spans';

function stored(...attributes: Attributes[]) {
  const traceId = newId();
  const request = readRequest(asProtobuf(attributes.map((one) => span(one, { traceId }))), 'traces', 'protobuf');
  return unpackParcels(packRequest(request, () => '0123456789abcdef')).spans.map((one) => ({ ...one.attributes }));
}

const MARKER = '⟦secret:password:0123456789abcdef⟧';

it('replaces a password wherever the trace repeats it', () => {
  expect(
    stored(
      { prompt: 'The password is Tr0ub4dor-77x' },
      { reply: 'Try Tr0ub4dor-77x', list: [{ deep: 'Tr0ub4dor-77x' }] },
    ),
  ).toEqual([{ prompt: `The password is ${MARKER}` }, { reply: `Try ${MARKER}`, list: [{ deep: MARKER }] }]);
});

it("takes an attribute's key as a label", () => {
  const honest = { 'gen_ai.usage.input_tokens': 12, 'db.user': 'app-7731', 'password.policy': 'strict' };
  expect(stored({ 'db.password': 'Tr0ub4dor-77x', ...honest })).toEqual([{ 'db.password': MARKER, ...honest }]);
  expect(stored({ arguments: { password: 'Tr0ub4dor-77x' } })).toEqual([{ arguments: { password: MARKER } }]);
});

it.each([
  ['JSON', '[{"name":"plan","value":"gold-77","level":"secret"}]'],
  ['cut JSON', '[{"name":"plan","level":"secret","value":"gold-77'],
  ['a structured value', [{ name: 'plan', level: 'secret', value: 'gold-77', source: { value: 'gold-77' } }]],
])('keeps only the names of context fields sent as %s', (_name, declared) => {
  expect(stored({ 'headwater.context.fields': declared })).toEqual([
    { 'headwater.context.fields': '[{"name":"plan","level":"secret"}]' },
  ]);
});
