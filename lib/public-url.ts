/** Where people and exporters reach this server, without a closing slash. `serve` sets it when the operator has not. */
export function publicUrl(): string {
  return process.env.HEADWATER_URL ?? 'http://127.0.0.1:4318';
}
