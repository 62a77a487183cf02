import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSpool } from '@/lib/files/spool';

test('gives back what was put, from memory and from disk, plain and compressed', async () => {
  const property = fc.property(
    fc.array(fc.uint8Array({ maxLength: 40 })),
    fc.nat(100),
    fc.nat(200),
    (items, memoryBytes, plainBytes) => {
      const spool = createSpool(memoryBytes, plainBytes);
      const places = items.map((item) => spool.put(Buffer.from(item)));
      expect(places.map((place) => new Uint8Array(spool.get(place)))).toEqual(items);
      spool.close();
    },
  );
  await fc.assert(property, { seed: 1 });
});
