/** Text without its white space, which senders trim, add and join in their own ways. */
export function squeeze(text: string | undefined): string {
  return text?.replace(/\s+/g, '') ?? '';
}
