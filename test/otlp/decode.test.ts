import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeRequest } from '@/lib/otlp/decode';
import { OversizedRequest, UnreadableRequest } from '@/lib/otlp/limits';
import { AnyValue, encodeAs, RECORD_TYPES } from '@/lib/otlp/messages';
import { joinProtobufRequest } from '@/lib/otlp/protobuf-request';
import { readRequest } from '@/lib/otlp/request';
import { asJson, asProtobuf, span } from '../support/spans';

const seeded = { seed: 4318, numRuns: 300 };
const fromJson = (request: unknown) =>
  decodeRequest(Buffer.from(typeof request === 'string' ? request : JSON.stringify(request)), 'traces', 'json');
const withValue = (json: string) =>
  JSON.stringify(asJson([span({ a: 'VALUE' })])).replace('{"stringValue":"VALUE"}', json);

describe('decoding', () => {
  it('gives back any attributes, from either encoding', async () => {
    const attributes = fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue({ stringUnit: 'binary' }));
    await fc.assert(
      fc.property(attributes, (sent) => {
        const spans = [span(sent as never)];
        for (const decoded of [fromJson(asJson(spans)), decodeRequest(asProtobuf(spans), 'traces', 'protobuf')]) {
          expect(JSON.stringify(decoded.spans[0]?.attributes)).toBe(JSON.stringify(sent));
        }
      }),
      seeded,
    );
  });

  it('refuses or decodes a damaged request, and never fails in another way', async () => {
    const spans = [span({ a: 'text', b: [1, { c: 2.5 }] }), span({ d: true }, { statusCode: 2, statusMessage: 'x' })];
    const bodies = { protobuf: asProtobuf(spans), json: Buffer.from(JSON.stringify(asJson(spans))) };
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
    let decoded = 0;
    await fc.assert(
      fc.property(fc.constantFrom('protobuf', 'json'), edits, (encoding, changes) => {
        const body = Buffer.from(bodies[encoding]);
        for (const [at, byte] of changes) body[at % body.length] = byte;
        try {
          decoded += decodeRequest(body, 'traces', encoding).spans.length;
        } catch (error) {
          expect(error).toBeInstanceOf(UnreadableRequest);
        }
      }),
      { ...seeded, numRuns: 20_000 },
    );
    expect(decoded).toBeGreaterThan(10_000);
  });

  it.each([
    ['{"intValue":9007199254740993}', '9007199254740993'],
    ['{"intValue":"-9223372036854775808"}', '-9223372036854775808'],
    ['{"intValue":18446744073709551616}', '18446744073709551616'],
    ['{"intValue":1e+30}', '1e+30'],
    ['{"intValue":"42"}', 42],
    ['{"doubleValue":"NaN"}', Number.NaN],
    ['{"stringValue":"a\\u0000b\\ud800"}', 'a\0b\ufffd'],
    ['{"stringValue":"\\"intValue\\":12345678901234567890}"}', '"intValue":12345678901234567890}'],
    ['{"bytesValue":"aGk="}', 'aGk='],
    ['{"unknownValue":1}', null],
  ])('reads %s', (json, expected) => {
    expect(fromJson(withValue(json)).spans[0]?.attributes.a).toEqual(expected);
  });

  it('reads ids in either case', () => {
    expect(fromJson(asJson([span({}, { traceId: 'AB'.repeat(16) })])).spans[0]?.traceId).toBe('ab'.repeat(16));
  });

  it('keeps a span whose text is not UTF-8', () => {
    const body = asProtobuf([span({ a: 'before X after' })]);
    body[body.indexOf('before X') + 7] = 0xff;
    expect(decodeRequest(body, 'traces', 'protobuf').spans[0]?.attributes.a).toBe('before \ufffd after');
  });

  it('keeps a span with a value nested past the limit', () => {
    const json = `${'{"arrayValue":{"values":['.repeat(20_000)}{}${']}}'.repeat(20_000)}`;
    expect(JSON.stringify(fromJson(withValue(json)).spans[0]?.attributes.a)).toContain('[MaxDepth]');

    const wrap = (field: number, bytes: Buffer) => {
      const wrapped = encodeAs(AnyValue, { bytesValue: bytes });
      wrapped[0] = (field << 3) | 2;
      return wrapped;
    };
    let value = encodeAs(AnyValue, { stringValue: 'innermost' });
    for (let level = 0; level < 2000; level++) value = wrap(5, wrap(1, value));
    const ids = encodeAs(RECORD_TYPES.traces, { traceId: Buffer.alloc(16, 1), spanId: Buffer.alloc(8, 1) });
    const record = Buffer.concat([ids, wrap(9, Buffer.concat([wrap(1, Buffer.from('a')), wrap(2, value)]))]);
    const body = joinProtobufRequest([{ resource: Buffer.of(), scope: Buffer.of(), records: [record] }]);
    expect(JSON.stringify(decodeRequest(body, 'traces', 'protobuf').spans[0]?.attributes.a)).toContain('innermost');
  });

  it('refuses a flood of tiny values before building them', () => {
    expect(() => readRequest(Buffer.alloc(2 ** 22, Buffer.of(0x0a, 0)), 'traces', 'protobuf')).toThrow(
      OversizedRequest,
    );
    expect(() => readRequest(Buffer.alloc(2 ** 23, '['), 'traces', 'json')).toThrow(OversizedRequest);
  });
});
