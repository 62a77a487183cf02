import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { DeliveryFailure } from './failure';
import { isAllowedAddress } from './private-networks';

/**
 * Resolves a host once and refuses it if it is private. The connection must use the `lookup` that comes back, which
 * gives the addresses that were checked, so that a name cannot answer differently the second time.
 */
export async function guardedLookup(host: string): Promise<{ lookup: LookupFunction; autoSelectFamily: true }> {
  const found = await lookup(host.replace(/^\[|\]$/g, ''), { all: true });
  const addresses = found.filter(({ address }) => isAllowedAddress(address));
  if (addresses.length === 0) {
    throw new DeliveryFailure(
      'Refused: a private address. The operator can allow it with HEADWATER_ALLOW_PRIVATE_CHANNELS',
    );
  }
  return { lookup: (_host, _options, done) => process.nextTick(done, null, addresses), autoSelectFamily: true };
}
