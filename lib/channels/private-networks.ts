import ipaddr from 'ipaddr.js';

type Network = ReturnType<typeof ipaddr.parseCIDR>;

/** `true`, `false`, or addresses and CIDR ranges with commas between them. Undefined for anything else. */
export function parseNetworks(setting: string): Network[] | undefined {
  const shorthand = { '': [], false: [], true: ['0.0.0.0/0', '::/0'] }[setting.trim().toLowerCase()];
  const ranges = (Array.isArray(shorthand) ? shorthand : setting.split(','))
    .map((entry) => entry.trim())
    .map((entry) => (entry.includes('/') ? entry : `${entry}/${entry.includes(':') ? 128 : 32}`));
  return ranges.every((range) => ipaddr.isValidCIDR(range))
    ? ranges.map((range) => ipaddr.parseCIDR(range))
    : undefined;
}

/** Any address that is not of the public internet needs the operator's word. */
export function isAllowedAddress(text: string): boolean {
  const address = ipaddr.process(text);
  const allowed = parseNetworks(process.env.HEADWATER_ALLOW_PRIVATE_CHANNELS ?? '') ?? [];
  return (
    address.range() === 'unicast' ||
    allowed.some(([base, bits]) => base.kind() === address.kind() && address.match(base, bits))
  );
}
